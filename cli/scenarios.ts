import { existsSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../agents/package-root.ts";
import { findTeam } from "../agents/team/find-team.ts";
import { NO_MODEL } from "../graphs/attention-for.ts";
import { configureModels } from "../model/configure-models.ts";
import { readScenarios } from "../scenarios/read-scenarios.ts";
import { runScenario } from "../scenarios/run-scenario.ts";
import { showComparison, showScenario, showSetup } from "./show-scenario.ts";
import { print, printJson, printProgress } from "./terminal.ts";

interface ScenariosOptions {
  json?: boolean;
  /** Its scenarios lead, when no path is given. */
  firstTeam: string;
}

export async function scenarios(paths: string[], { json, firstTeam }: ScenariosOptions): Promise<void> {
  const all = await readScenarios(
    paths.length ? paths : [existsSync("scenarios") ? "scenarios" : join(PACKAGE_ROOT, "scenarios")],
  );
  if (paths.length === 0) all.sort((a, b) => Number(b.team === firstTeam) - Number(a.team === firstTeam));
  const models = await configureModels();
  const teams = await Promise.all([...new Set(all.map(({ team }) => team))].map(findTeam));
  const show = json ? printProgress : print;

  show(await showSetup(models(), teams));
  const runs = [];
  for (const scenario of all) {
    const outcome = await runScenario(scenario, models);
    runs.push({ scenario, outcome });
    show(json ? `${outcome.result}: ${JSON.stringify(outcome.name)}` : showScenario(scenario, outcome));
  }
  if (json) printJson({ scenarios: runs.map(({ outcome }) => outcome) });
  else print(showComparison(runs));
  if (!models()) show(NO_MODEL);
  if (runs.some(({ outcome }) => outcome.result === "fail" || outcome.result === "error")) process.exitCode = 1;
}
