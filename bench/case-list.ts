// Times listing and searching among many stored cases.
//   npx tsx bench/case-list.ts [CASES]     PLENUM_DATABASE_URL picks an empty Postgres database in place of SQLite.
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { sql } from "kysely";
import { OPERATOR } from "../cases/store/access.ts";
import { insertRow } from "../cases/store/case-rows.ts";
import { listCases } from "../cases/store/list-cases.ts";
import { openPostgres } from "../cases/store/open-postgres.ts";
import { openSqlite } from "../cases/store/open-sqlite.ts";
import { indexCase } from "../cases/store/search-index.ts";
import type { CaseQuery } from "../contracts/case-requests.ts";

const CASES = Number(process.argv[2] ?? 100_000);
const RUNS = 9;
const OPENINGS = [
  "Is the burst pipe in the kitchen covered",
  "渋谷から浅草までの行き方を教えて",
  "시부야에서 아사쿠사까지 가는 길",
];
const WORDS = fc.sample(fc.stringMatching(/^[a-z]{3,9}$/), { seed: 1, numRuns: 20_000 });

const folder = mkdtempSync(join(tmpdir(), "plenum-bench-"));
const url = process.env.PLENUM_DATABASE_URL;
const database = await (url ? openPostgres(url) : openSqlite(folder));

// Lists read no events, so the cases have none. The title stands for the whole of a 30-word request.
for (let from = 0; from < CASES; from += 1000) {
  await database.write(async (db) => {
    for (let number = from; number < from + 1000; number++) {
      const words = Array.from({ length: 20 }, (_, at) => WORDS[((number + 1) * 7919 * (at + 1)) % WORDS.length]);
      const title = `Claim ${number}: ${OPENINGS[number % 3]} ${words.join(" ")}?`;
      const at = new Date().toISOString();
      const [team, status] = [number % 2 ? "claims" : "travel", number % 5000 ? "done" : "on_hold"] as const;
      // The oldest tenth is from before anyone signed in. Of the rest, a command opened half, and 50 people the others.
      const createdBy = number < CASES / 10 ? null : number % 2 ? "local" : `person${(number / 2) % 50}`;
      const desk = {
        createdBy,
        assignee: createdBy === "local" ? `person${(number >> 1) % 50}` : null,
        waitingActions: 0,
      };
      const current = { id: randomUUID(), team, title, createdAt: at, updatedAt: at, status, ...desk, turns: [] };
      await indexCase(db, (await insertRow(db, current, {}, null)).key, current, current);
    }
  });
}
if (url) await database.read((db) => sql`vacuum analyze`.execute(db));

/** `as` is a person who is no lead. */
const QUERIES: (CaseQuery & { as?: string })[] = [
  {},
  { cursor: "100" },
  { status: "on_hold" },
  { status: "failed", team: "claims" },
  { status: "done", team: "none" },
  { q: "claim" },
  { q: "c" },
  { q: "claim 4711" },
  { q: "burst pipe in the kitchen" },
  { q: "渋谷" },
  { q: "아사쿠사" },
  { q: "nowhere0" },
  { q: "kitchen 渋谷" },
  { q: "claim", status: "on_hold" },
  { q: "claim", status: "done", team: "none" },
  { waitingActions: true },
  { as: "person7" },
  { as: "person7", mine: true },
  { as: "person7", status: "on_hold" },
  { as: "person7", q: "claim" },
  { as: "person7", q: "burst pipe in the kitchen" },
  { as: "person7", q: "kitchen 渋谷" },
  { as: "person7", q: "nowhere0" },
  { as: "newcomer" },
  { as: "newcomer", mine: true },
  { as: "newcomer", q: "claim" },
];

console.log(
  `| Query over ${CASES} cases, ${database.kind} | Found | Median ms | Mean CPU ms of this process |\n| --- | --- | --- | --- |`,
);
for (const query of QUERIES) {
  const times = [];
  let found = 0;
  const before = process.cpuUsage();
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    found = (await listCases(database, query.as ? { name: query.as, lead: false } : OPERATOR, query)).cases.length;
    times.push(performance.now() - start);
  }
  const { user, system } = process.cpuUsage(before);
  const cells = [times.sort((a, b) => a - b)[RUNS >> 1], (user + system) / 1000 / RUNS].map((ms) => ms?.toFixed(1));
  console.log(`| ${JSON.stringify(query)} | ${found} | ${cells.join(" | ")} |`);
}
await database.close();
rmSync(folder, { recursive: true });
