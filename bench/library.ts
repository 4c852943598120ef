// Indexes a 2,000-page PDF of generated words, opens it again in a new process, and times searches.
// Usage: npx tsx bench/library.ts
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readDocument } from "../documents/read-document.ts";
import { firstEvidence } from "../documents/search/first-evidence.ts";
import { openLibraries } from "../team-files/open-libraries.ts";
import { makePdf } from "../test/documents/make-files.ts";

let seed = 1;
/** One of 50,000 words, with Zipf's frequencies and none of them a stop word. */
function word(): string {
  seed = (seed * 48_271) % 2_147_483_647;
  return `w${Math.floor(50_000 ** (seed / 2_147_483_647)).toString(36)}`;
}
const words = (count: number) => Array.from({ length: count }, word).join(" ");
const pages = (count: number) =>
  Array.from({ length: count }, () => Array.from({ length: 40 }, () => `${words(12)}.`).join("\n"));

async function time(name: string, runs: number, action: () => unknown): Promise<void> {
  const times: number[] = [];
  const before = process.cpuUsage();
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await action();
    times.push(performance.now() - start);
  }
  const { user, system } = process.cpuUsage(before);
  const [median, slow] = [0.5, 0.95].map((share) => times.sort((a, b) => a - b)[Math.floor(runs * share)]?.toFixed(2));
  console.log(
    `${name}: median ${median} ms, p95 ${slow} ms, mean CPU ${((user + system) / 1000 / runs).toFixed(2)} ms`,
  );
}

const folder = process.argv[2] ?? mkdtempSync(join(tmpdir(), "plenum-bench-"));
process.env.PLENUM_DATA_DIR = folder;
const specialists = [{ name: "reader", where: "reader", settings: { documents: ["library.pdf"] } }];
const openTeam = () => openLibraries({ where: "team", folder, settings: {}, specialists }, []);

/** The first search opens the index. */
async function open() {
  const library = (await openTeam()).get("reader");
  if (!library) throw new Error("The library did not open.");
  await library.search("w1", 1);
  return library;
}

if (process.argv[2]) {
  await time("open in a later start", 1, open);
  await time("open again", 200, openTeam);
  const library = await open();
  await time("search, 12 words", 200, () => library.search(words(12), 5));
  const attachment = await readDocument("claim.pdf", makePdf(pages(20)));
  await time("gather, driven by a 20-page attachment", 40, () =>
    firstEvidence({ library, attachments: [attachment], request: words(12), earlierRequests: [], window: 16_384 }),
  );
  const longest = words(60_000).slice(0, 200_000);
  await time("search, 200,000 characters", 20, () => library.search(longest, 5));
} else {
  writeFileSync(join(folder, "library.pdf"), makePdf(pages(2000)));
  await time("read and index", 1, open);
  execFileSync(process.execPath, [...process.execArgv, fileURLToPath(import.meta.url), folder], { stdio: "inherit" });
  rmSync(folder, { recursive: true });
}
