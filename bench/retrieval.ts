// How often the right passage is in the top five, through the real readers and library.
// Usage: npx tsx bench/retrieval.ts DATA, a folder that holds retrieval/<set>/{corpus,queries}.jsonl and insurance/.
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readFiles } from "../documents/search/library.ts";
import { listFiles } from "../documents/search/list-files.ts";
import { searchPassages } from "../documents/search/search-passages.ts";
import { readJsonLines } from "./read-json-lines.ts";

const data = process.argv[2];
if (!data) throw new Error("Give the data's folder: npx tsx bench/retrieval.ts DATA");
const scratch = mkdtempSync(join(tmpdir(), "plenum-bench-"));
process.env.PLENUM_DATA_DIR = scratch;

const squeeze = (text: string) => text.replace(/\s+/g, " ").trim();

/** The top five for each query. With --varied, they are chosen as for the first evidence, and not as `search_documents` does. */
async function search(folder: string, paths: string[], queries: string[]) {
  const library = await readFiles(String(paths), listFiles(folder, paths));
  return Promise.all(queries.map((query) => searchPassages([library], query, { limit: 5, isVaried })));
}
const isVaried = process.argv.includes("--varied");

function report(name: string, ranks: number[]): void {
  const share = (top: number) => ranks.filter((rank) => rank >= 0 && rank < top).length / ranks.length;
  const [first, five] = [1, 5].map((top) => `${(100 * share(top)).toFixed(1)}%`);
  console.log(`${name}: ${five} in the top five, ${first} first, of ${ranks.length}`);
}

for (const set of readdirSync(join(data, "retrieval"))) {
  const folder = join(data, "retrieval", set);
  const corpus = readJsonLines<{ id: string; title: string; text: string }>(join(folder, "corpus.jsonl"));
  const queries = readJsonLines<{ query: string; relevant: string[]; answer: string }>(join(folder, "queries.jsonl"));
  // Each paragraph is a section under its article's title.
  writeFileSync(join(scratch, `${set}.md`), corpus.map(({ title, text }) => `# ${title}\n\n${text}\n\n`).join(""));
  const found = await search(
    scratch,
    [`${set}.md`],
    queries.map(({ query }) => query),
  );
  const ranks = queries.map(({ relevant, answer }, at) => {
    const right = corpus.filter(({ id }) => relevant.includes(id)).map(({ text }) => squeeze(text));
    const bodies = (found[at] ?? []).map(({ text }) => squeeze(text.replace(/^# .*/, "")));
    // A long paragraph is split, and only the piece with the answer counts. Some answers stand in the title alone.
    const wanted = right.some((text) => text.includes(squeeze(answer))) ? squeeze(answer) : "";
    return bodies.findIndex((body) => body.includes(wanted) && right.some((text) => text.includes(body)));
  });
  report(set, ranks);
}

const insurance = join(data, "insurance");
const forms = readdirSync(insurance).filter((name) => name.startsWith("nfip-"));
const questions = readJsonLines<{ question: string; answerable: boolean; evidence: { doc: string; text: string }[] }>(
  join(insurance, "flood-questions.jsonl"),
).filter(({ answerable }) => answerable);
const found = await search(
  insurance,
  forms,
  questions.map(({ question }) => question),
);
const ranks = questions.map(({ evidence }, at) =>
  (found[at] ?? []).findIndex(({ source, text }) =>
    evidence.some((span) => source.startsWith(span.doc) && squeeze(text).includes(squeeze(span.text))),
  ),
);
report("flood policies", ranks);
for (const { question } of questions.filter((_, at) => ranks[at] === -1)) console.log(`  missed: ${question}`);
rmSync(scratch, { recursive: true });
