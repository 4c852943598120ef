// Imports, exports, reads and deletes a case with large files, and reports how long each step holds up the process.
//   npx tsx bench/transfer.ts [FILES] [MEGABYTES]     Nine of 48 MB unless given.
// PLENUM_DATABASE_URL picks an empty Postgres database in place of SQLite.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { openCases } from "../cases/open-cases.ts";
import { inertJson } from "../contracts/inert-json.ts";
import { findTeam } from "../team-files/find-team.ts";

const [FILES = 9, MEGABYTES = 48] = process.argv.slice(2).map(Number);
/** 960 bytes: a multiple of 3, so that its base64 can be repeated. */
const PASSAGE = "INV-100001,2026-03-03,sofa,hall,1400.50,soaked\n\n".repeat(20);
const PASSAGES = Math.ceil((MEGABYTES * 1e6) / PASSAGE.length);

const dataDir = mkdtempSync(join(tmpdir(), "plenum-bench-"));
const databaseUrl = process.env.PLENUM_DATABASE_URL;
const cases = await openCases({ models: () => null, teams: findTeam, dataDir, databaseUrl });

// Reading a file is not what is measured, so a case with small files gets large ones in its export.
const uploads = Array.from({ length: FILES }, (_, index) => ({ name: `${index}.txt`, bytes: Buffer.from("Rain.") }));
const { id } = await cases.settled((await cases.create({ team: "emoji", request: "Rain", files: uploads })).case.id);
const { files, ...head } = await cases.exportJson(id);
await cases.delete(id);

async function* largeExport() {
  async function* repeated(piece: string, separator: string) {
    for (let done = 0; done < PASSAGES; done += 50) {
      yield (done ? separator : "") + Array(50).fill(piece).join(separator);
      await setImmediate();
    }
  }
  yield `${inertJson(head).slice(0, -1)},"files":[`;
  for (const [index, { document }] of files.entries()) {
    const { passages: _, ...info } = document;
    yield `${index ? "," : ""}{"document":${JSON.stringify(info).slice(0, -1)},"passages":[`;
    yield* repeated(JSON.stringify({ source: info.name, text: PASSAGE }), ",");
    yield ']},"base64":"';
    yield* repeated(btoa(PASSAGE), "");
    yield '"}';
  }
  yield "]}\n";
}

/** Of all that follows the case's own record. */
async function digestOfFiles(text: AsyncIterable<string>): Promise<string> {
  const hash = createHash("sha256");
  let pieces = 0;
  for await (const piece of text) if (pieces++) hash.update(piece);
  return hash.digest("hex");
}

async function measure<Result>(name: string, step: () => Promise<Result>): Promise<Result> {
  const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
  const start = { wall: performance.now(), cpu: cpuMs() };
  const [last, longest] = [{ ...start }, { wall: 0, cpu: 0 }];
  const tick = () => {
    const now = { wall: performance.now(), cpu: cpuMs() };
    for (const clock of ["wall", "cpu"] as const) longest[clock] = Math.max(longest[clock], now[clock] - last[clock]);
    Object.assign(last, now);
  };
  const timer = setInterval(tick, 1);
  const result = await step().finally(() => clearInterval(timer));
  tick();
  const seconds = (clock: "wall" | "cpu") => ((last[clock] - start[clock]) / 1000).toFixed(1);
  console.log(
    `${name}: ${seconds("wall")} s (CPU ${seconds("cpu")} s), longest block ${longest.wall.toFixed(0)} ms ` +
      `(CPU ${longest.cpu.toFixed(0)} ms), peak memory ${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MB`,
  );
  return result;
}

try {
  await measure("import", () => cases.importStream(largeExport()));
  const exported = await measure("export", async () => digestOfFiles(await cases.exportStream(id)));
  assert.equal(exported, await digestOfFiles(largeExport()));
  await measure("read one file", () => cases.attachment(id, 0));
  await measure("delete", () => cases.delete(id));
} finally {
  await cases.close();
  rmSync(dataDir, { recursive: true });
}
