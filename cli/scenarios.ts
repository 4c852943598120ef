import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { notice } from "../contracts/notices/notice.ts";
import { PACKAGE_ROOT } from "../documents/package-root.ts";
import { plain } from "../model/plain.ts";
import { pickScenarios, readScenarios } from "../scenarios/read-scenarios.ts";
import { lackedModel, runScenario, type ScenarioResult, titleOf, WAYS } from "../scenarios/run-scenario.ts";
import type { Scenario } from "../scenarios/scenario.ts";
import { scoreResults } from "../scenarios/score-results.ts";
import { findTeam } from "../team-files/find-team.ts";
import { prepareModels } from "./prepare-models.ts";
import { type Series, showComparison, showPassRate, showResults } from "./show-results.ts";
import { showLive, showRequest, showScenario, showSetup } from "./show-scenario.ts";
import { errorColors, print, printJson, printProgress, roughly } from "./terminal.ts";

interface ScenariosOptions {
  name?: string[];
  repeat: string;
  compare?: boolean;
  /** Runs every scenario on this team, in place of the team that it names. */
  team?: string;
  passRate?: string;
  requireModel?: boolean;
  junit?: string;
  json?: boolean;
  /** If no path is given, this team's scenarios run first. */
  firstTeam: string;
}

/** A reviewed turn makes about three times as many calls as one that is not. */
const REVIEW_COST = 3;

export async function scenarios(paths: string[], options: ScenariosOptions): Promise<void> {
  const { compare, junit, json, requireModel } = options;
  const least = options.passRate === undefined ? undefined : readPassRate(options.passRate);
  const repeat = readRepeat(options.repeat);
  const chosen = (await chooseScenarios(paths, options)).map((each) => ({ ...each, team: options.team ?? each.team }));
  const teamNames = [...new Set(chosen.map(({ team }) => team))];
  const teams = await Promise.all(teamNames.map(findTeam));
  // The report is emptied first. A bad path is then refused before a long run, and a crash leaves no outdated report
  // behind.
  if (junit !== undefined) await writeReport(junit, "");
  const models = await prepareModels();
  const show = json ? printProgress : print;

  show(await showSetup(models(), teams));
  const all = chosen.flatMap((scenario) =>
    (compare ? WAYS : [undefined]).map((way): Series => ({ scenario, way, runs: [] })),
  );
  const isLive = models() !== null && process.stderr.isTTY;
  const reviewing = new Set(teamNames.filter((_, at) => teams[at]?.review));
  for (const { scenario, way, runs } of all) {
    for (let run = 1; run <= repeat; run++) {
      const variation = { way, run: repeat > 1 ? run : undefined };
      if (!json) print(showRequest(scenario, variation));
      const outcome: ScenarioResult = isLive
        ? await showLive((onEvent) => runScenario(scenario, models, { ...variation, requireModel, onEvent }))
        : await runScenario(scenario, models, { ...variation, requireModel });
      runs.push(outcome);
      show(json ? `${outcome.result}: ${plain(titleOf(outcome))}` : showScenario(scenario, outcome));
      if (models()) showTimeLeft(all, repeat, reviewing);
    }
  }

  const runs = all.flatMap((series) => series.runs);
  const comparison = compare && WAYS.map((way) => ({ way, ...scoreResults(runs.filter((run) => run.way === way)) }));
  if (json) printJson({ scenarios: runs, passRates: repeat > 1 ? all.map(passRateOf) : undefined, comparison });
  show(showResults(all));
  if (comparison) show(showComparison(comparison));
  if (!models()) show(notice("no_model").text);
  if (junit !== undefined) await writeReport(junit, (await import("../scenarios/junit-report.ts")).junitReport(runs));
  const unchecked = requireModel ? runs.filter(lackedModel).length : 0;
  if (unchecked)
    show(
      `${unchecked} of ${runs.length} runs were not fully checked because no model is set, so --require-model fails them.`,
    );
  const scores = comparison || [{ way: undefined, ...scoreResults(runs) }];
  const rates = least === undefined ? undefined : scores.map((score) => showPassRate(score, least, score.way));
  for (const { line } of rates ?? []) show(line);
  const hasFailed =
    rates?.some(({ holds }) => !holds) ?? runs.some(({ result }) => result === "fail" || result === "error");
  if (hasFailed || unchecked) process.exitCode = 1;
}

/** Estimates the time left from the pace so far. `reviewing` holds the teams that have review on by default. */
function showTimeLeft(all: Series[], repeat: number, reviewing: Set<string>): void {
  const sum = (count: (series: Series) => number) => all.reduce((total, series) => total + count(series), 0);
  const costOf = ({ scenario: { team, review = reviewing.has(team) }, way }: Series) =>
    (way ? way === "team with review" : review) ? REVIEW_COST : 1;
  const spent = sum(({ runs }) => runs.reduce((total, { milliseconds }) => total + milliseconds, 0));
  const pace = spent / sum((series) => series.runs.length * costOf(series));
  const left = pace * sum((series) => (repeat - series.runs.length) * costOf(series));
  if (!left) return;
  const done = `${sum(({ runs }) => runs.length)} of ${all.length * repeat} done.`;
  printProgress(errorColors.dim(`\n${done} The rest will take ${roughly(left)}. Ctrl-C stops here.`));
}

const passRateOf = ({ scenario, way, runs }: Series) => ({ name: scenario.name, way, ...scoreResults(runs) });

function readRepeat(given: string): number {
  if (/^[1-9]\d*$/.test(given)) return Number(given);
  throw new PlenumError("bad_request", `--repeat: "${given}" is not valid. Give a whole number, 1 or more.`);
}

/** `80%`, `80` and `0.8` mean the same, and `1` means 100%. */
function readPassRate(given: string): number {
  const [, figure, percent] = /^(\d*\.?\d+)(%?)$/.exec(given) ?? [];
  const rate = Number(percent || Number(figure) > 1 ? `${figure}e-2` : figure);
  if (rate <= 1) return rate;
  throw new PlenumError("bad_request", `--pass-rate: "${given}" is not valid. Give a share, such as 80% or 0.8.`);
}

async function chooseScenarios(paths: string[], { name, firstTeam }: ScenariosOptions): Promise<Scenario[]> {
  const usual = existsSync("scenarios") ? "scenarios" : join(PACKAGE_ROOT, "scenarios");
  let all = await readScenarios(paths.length ? paths : [usual]);
  if (paths.length === 0) {
    // With this order, someone who stops early has still seen three plain answers and one review.
    const own = all.filter(({ team }) => team === firstTeam);
    const first = [
      ...own.filter(({ review }) => !review).slice(0, 3),
      ...own.filter(({ review }) => review).slice(0, 1),
    ];
    all = [...new Set([...first, ...own, ...all])];
  }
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
