import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { notice } from "../contracts/notices/notice.ts";
import { PACKAGE_ROOT } from "../documents/package-root.ts";
import { configureModels } from "../model/configure-models.ts";
import { pickScenarios, readScenarios } from "../scenarios/read-scenarios.ts";
import { runScenario, titleOf, WAYS } from "../scenarios/run-scenario.ts";
import type { Scenario } from "../scenarios/scenario.ts";
import { scoreResults } from "../scenarios/score-results.ts";
import { findTeam } from "../team-files/find-team.ts";
import { type Series, showComparison, showResults } from "./show-results.ts";
import { showScenario, showSetup } from "./show-scenario.ts";
import { plain, print, printJson, printProgress } from "./terminal.ts";

interface ScenariosOptions {
  name?: string[];
  repeat: string;
  compare?: boolean;
  junit?: string;
  json?: boolean;
  /** Its scenarios lead, when no path is given. */
  firstTeam: string;
}

export async function scenarios(paths: string[], options: ScenariosOptions): Promise<void> {
  const { compare, junit, json } = options;
  const repeat = readRepeat(options.repeat);
  const chosen = await chooseScenarios(paths, options);
  const models = await configureModels();
  const teams = await Promise.all([...new Set(chosen.map(({ team }) => team))].map(findTeam));
  // A path that cannot be written is refused before a long run, and an earlier run's report does not outlive a crash.
  if (junit !== undefined) await writeReport(junit, "");
  const show = json ? printProgress : print;

  show(await showSetup(models(), teams));
  const all = chosen.flatMap((scenario) =>
    (compare ? WAYS : [undefined]).map((way): Series => ({ scenario, way, runs: [] })),
  );
  for (const { scenario, way, runs } of all) {
    for (let run = 1; run <= repeat; run++) {
      const outcome = await runScenario(scenario, models, { way, run: repeat > 1 ? run : undefined });
      runs.push(outcome);
      show(json ? `${outcome.result}: ${plain(titleOf(outcome))}` : showScenario(scenario, outcome));
    }
  }

  const runs = all.flatMap((series) => series.runs);
  const comparison = compare && WAYS.map((way) => ({ way, ...scoreResults(runs.filter((run) => run.way === way)) }));
  if (json) printJson({ scenarios: runs, passRates: repeat > 1 ? all.map(passRateOf) : undefined, comparison });
  show(showResults(all));
  if (comparison) show(showComparison(comparison));
  if (!models()) show(notice("no_model").text);
  if (junit !== undefined) await writeReport(junit, (await import("../scenarios/junit-report.ts")).junitReport(runs));
  if (runs.some(({ result }) => result === "fail" || result === "error")) process.exitCode = 1;
}

const passRateOf = ({ scenario, way, runs }: Series) => ({ name: scenario.name, way, ...scoreResults(runs) });

function readRepeat(given: string): number {
  if (/^[1-9]\d*$/.test(given)) return Number(given);
  throw new PlenumError("bad_request", `--repeat: "${given}" is not valid. Give a whole number, 1 or more.`);
}

async function chooseScenarios(paths: string[], { name, firstTeam }: ScenariosOptions): Promise<Scenario[]> {
  const usual = existsSync("scenarios") ? "scenarios" : join(PACKAGE_ROOT, "scenarios");
  const all = await readScenarios(paths.length ? paths : [usual]);
  if (paths.length === 0) all.sort((a, b) => Number(b.team === firstTeam) - Number(a.team === firstTeam));
  return name ? pickScenarios(all, name) : all;
}

async function writeReport(path: string, xml: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, xml);
  } catch (error) {
    throw new PlenumError("bad_request", `--junit: cannot write "${path}" (${messageOf(error)}). Give a file's path.`);
  }
}
