// Measures how often the clause that decides a claim is in the evidence that a specialist starts with. The search terms
// come from the real routing call.
// Usage: npx tsx bench/clauses.ts POLICY CLAIMS [--always HEADING]... [--attached] [--every N] [--team FOLDER]
// CLAIMS is a .jsonl of {id, language, request, phrase}, where the phrase is in the deciding clause. POLICY takes the
// place of the claims team's sample or, with --attached, comes with each case. Every claim goes to stderr as JSON.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import PQueue from "p-queue";
import { valuesOf } from "../contracts/fact-values.ts";
import { readDocument } from "../documents/read-document.ts";
import { tokensOf } from "../documents/search/evidence-budget.ts";
import { firstEvidence } from "../documents/search/first-evidence.ts";
import { planTurn } from "../graphs/plan-turn.ts";
import { readRequest } from "../graphs/route/read-request.ts";
import { configureModels } from "../model/configure-models.ts";
import { loadTeam } from "../team-files/load-team.ts";
import { openLibraries } from "../team-files/open-libraries.ts";
import { readJsonLines } from "./read-json-lines.ts";

const WINDOW = 8192;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    always: { type: "string", multiple: true },
    attached: { type: "boolean" },
    every: { type: "string" },
    team: { type: "string" },
  },
});
const [policy, claimsFile] = positionals;
if (!policy || !claimsFile) throw new Error("Give the policy and the claims: npx tsx bench/clauses.ts POLICY CLAIMS");
const scratch = mkdtempSync(join(tmpdir(), "plenum-bench-"));
process.env.PLENUM_DATA_DIR = scratch;
const folder = join(scratch, "claims");
cpSync(options.team ?? new URL("../teams/claims", import.meta.url), folder, { recursive: true });
if (!options.attached) writeFileSync(join(folder, "documents/policy.md"), readFileSync(policy));

const team = await loadTeam(folder);
const attachments = options.attached ? [await readDocument(basename(policy), readFileSync(policy))] : [];
const specialists = team.specialists.map(({ name, ...settings }) => ({ name, where: name, settings }));
const withAlways = { where: "--always", folder, specialists, settings: { ...team, alwaysRead: options.always } };
const libraries = {
  searched: team.resources.libraries,
  ...(options.always && { "with alwaysRead": await openLibraries(withAlways, Object.keys(team.facts ?? {})) }),
};
const models = await configureModels();
const model = models();
if (model && (await model.window()) !== WINDOW) throw new Error(`Set the model's window to ${WINDOW}.`);

type Claim = { id: string; language: string; request: string; phrase: string };
const claims = readJsonLines<Claim>(claimsFile).filter((_, at) => at % Number(options.every ?? 1) === 0);
const results = new Map<string, { isFound: boolean; tokens: number }[]>();
async function measure({ id, language, request, phrase }: Claim): Promise<void> {
  const plan = planTurn({ team, models, request, attachments });
  const reading = { team, plan, earlier: [], attachments, model, call: { caller: "supervisor" } };
  const { facts = {}, searchTerms } = (await readRequest(reading)).understanding ?? {};
  for (const [way, all] of Object.entries(libraries)) {
    const asking = { attachments, request, earlierRequests: [], searchTerms, facts: valuesOf(facts) };
    const { shared, attached, own } = await firstEvidence({ ...asking, library: all.get("legal"), window: WINDOW });
    const passages = [...shared, ...attached, ...own];
    const rank = passages.findIndex(({ text }) => text.includes(phrase));
    const key = `${way}, ${language}`;
    results.set(key, [...(results.get(key) ?? []), { isFound: rank >= 0, tokens: tokensOf(passages) }]);
    console.error(JSON.stringify({ id, way, rank, searchTerms, facts: valuesOf(facts) }));
  }
}
await new PQueue({ concurrency: 3 }).addAll(claims.map((claim) => () => measure(claim)));
for (const [key, all] of [...results].sort()) {
  const tokens = Math.round(all.reduce((sum, { tokens }) => sum + tokens, 0) / all.length);
  console.log(`${key}: ${all.filter(({ isFound }) => isFound).length} of ${all.length}, in about ${tokens} tokens`);
}
rmSync(scratch, { recursive: true });
