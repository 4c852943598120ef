import { addUsage, NO_USAGE, type Usage } from "../contracts/usage.ts";
import { flagsOf } from "./check-expectations.ts";
import type { ScenarioResult } from "./run-scenario.ts";

/** Sums over some runs. */
export interface Score extends Usage {
  runs: number;
  results: Record<ScenarioResult["result"], number>;
  /**
   * The share of passes among the runs that checked something or ended in an error. Null if there were no such runs.
   */
  passRate: number | null;
  /** Counts one for each opinion whose stance the scenario has an expectation for. */
  stances: { right: number; checked: number };
  /** Counts one for each run whose right recommendation is known. */
  recommendations: { checked: number; right: number; settled: number; settledRight: number };
  opinions: number;
  flags: number;
  milliseconds: number;
}

export function scoreResults(runs: ScenarioResult[]): Score {
  const results = { pass: 0, fail: 0, error: 0, not_run: 0 };
  for (const { result } of runs) results[result]++;
  const turns = runs.flatMap((run) => run.case?.turns ?? []);
  const stances = runs
    .flatMap(({ checks }) => checks)
    .filter(({ key, passed }) => key === "stances" && passed !== null);
  const judged = runs.flatMap(({ recommendation }) => recommendation ?? []);
  const settled = judged.filter((each) => each.settled);
  const countRight = (some: typeof judged) => some.filter(({ right }) => right).length;
  return {
    runs: runs.length,
    results,
    passRate: runs.length > results.not_run ? results.pass / (runs.length - results.not_run) : null,
    stances: { right: stances.filter(({ passed }) => passed).length, checked: stances.length },
    recommendations: {
      checked: judged.length,
      right: countRight(judged),
      settled: settled.length,
      settledRight: countRight(settled),
    },
    opinions: turns.flatMap(({ opinions }) => opinions).length,
    flags: turns.flatMap(flagsOf).length,
    ...turns.map(({ usage }) => usage).reduce(addUsage, NO_USAGE),
    milliseconds: runs.reduce((sum, { milliseconds }) => sum + milliseconds, 0),
  };
}
