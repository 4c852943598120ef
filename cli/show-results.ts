import { plain } from "../model/plain.ts";
import type { ScenarioResult, Way } from "../scenarios/run-scenario.ts";
import type { Scenario } from "../scenarios/scenario.ts";
import { type Score, scoreResults } from "../scenarios/score-results.ts";
import { LABELS, names } from "./show-scenario.ts";
import { seconds, share, table } from "./terminal.ts";

/** All the runs of one scenario. With `--compare`, each way of answering has its own series. */
export interface Series {
  scenario: Scenario;
  way?: Way;
  runs: ScenarioResult[];
}

const passed = ({ runs, results }: Score) => share(results.pass, runs - results.not_run);

/** The mean calls, tokens and time of a run. */
const costOf = ({ runs, calls, inputTokens, outputTokens, milliseconds }: Score) => [
  String(Number((calls / runs).toFixed(1))),
  String(Math.round((inputTokens + outputTokens) / runs)),
  seconds(milliseconds / runs),
];

/** Such as "pay", or "pay (expected deny)". */
function adviceIn({ scenario: { expect }, runs }: Series): string {
  const given = [...new Set(runs.map((run) => run.case?.turns[0]?.recommendation?.stance ?? "none"))];
  const isMet = given.every((stance) => expect.recommendation?.includes(stance) ?? true);
  return given.join(" | ") + (isMet ? "" : ` (expected ${expect.recommendation?.join(" or ")})`);
}

export function showResults(all: Series[]): string {
  const ifAdvised = (cell: string) => (all.some(({ scenario }) => scenario.expect.recommendation) ? [plain(cell)] : []);
  const rows = all.map(({ scenario, way, runs }) => {
    const score = scoreResults(runs);
    const worst = (["error", "fail", "pass"] as const).find((result) => score.results[result]) ?? "not_run";
    const expected = names(way ? undefined : scenario.expect.agents);
    const used = [...new Set(runs.map((run) => names(run.case?.turns[0]?.route?.agents)))].join(" | ");
    return [
      plain(way ? `${scenario.name} (${way})` : scenario.name),
      runs.length > 1 && worst !== "not_run" ? `${LABELS[worst]} ${passed(score)}` : LABELS[worst],
      expected,
      used === expected && used !== "-" ? "the same" : used,
      ...ifAdvised(adviceIn({ scenario, runs })),
      ...costOf(score),
    ];
  });
  const headings = [
    "Scenario",
    "Result",
    "Expected route",
    "Used",
    ...ifAdvised("Recommended"),
    "Calls",
    "Tokens",
    "Time",
  ];
  const { pass, fail, error, not_run } = scoreResults(all.flatMap(({ runs }) => runs)).results;
  const totals = `${pass} passed, ${fail} failed, ${error} in error, ${not_run} not run`;
  return `\n${table([headings, ...rows])}\n\n${totals}`;
}

export function showComparison(scores: (Score & { way: Way })[]): string {
  const rows = scores.map((score) => [
    score.way,
    passed(score),
    share(score.stances.right, score.stances.checked),
    `${score.flags} on ${score.opinions} opinions`,
    ...costOf(score),
  ]);
  const header = ["Way", "Accuracy", "Right stances", "Flags", "Calls", "Tokens", "Time"];
  return [
    `\n${table([header, ...rows])}`,
    "Calls, tokens and time are means for one run.",
    ...showRecommendations(scores),
  ].join("\n\n");
}

function showRecommendations(scores: (Score & { way: Way })[]): string[] {
  if (!scores.some(({ recommendations }) => recommendations.checked)) return [];
  const rows = scores.map(({ way, recommendations: { checked, right, settled, settledRight } }) => [
    way,
    share(right, checked),
    share(settled, checked),
    share(settledRight, settled),
  ]);
  return [table([["Recommendation", "Right", "Settled", "Right when settled"], ...rows])];
}

/** Says whether the pass rate reached `least`. It did not if nothing was checked. */
export function showPassRate(score: Score, least: number, way?: Way): { holds: boolean; line: string } {
  const holds = score.passRate !== null && score.passRate >= least;
  const [found, wanted] = [
    score.passRate === null ? "nothing was checked" : passed(score),
    `${Number((100 * least).toPrecision(12))}%`,
  ];
  return {
    holds,
    line: `${LABELS[holds ? "pass" : "fail"]}  Pass rate${way ? ` (${way})` : ""}: ${found}. It must be at least ${wanted}.`,
  };
}
