import { randomUUID } from "node:crypto";
import { type Case, statusAfter, type Turn } from "../contracts/case.ts";
import { type Failure, toFailure } from "../contracts/errors.ts";
import { readDocument } from "../documents/read-document.ts";
import { readUpload } from "../documents/read-text-file.ts";
import { runTurn } from "../graphs/run-turn.ts";
import type { Models } from "../model/model.ts";
import { findTeam } from "../team-files/find-team.ts";
import { type Check, checkExpectations } from "./check-expectations.ts";
import type { Scenario } from "./scenario.ts";
import { inWay, type Way } from "./ways.ts";

/** Tells the runs of one scenario apart: its way in a comparison, and its number, from 1, among repeats. */
export interface Variation {
  way?: Way;
  run?: number;
}

export interface ScenarioResult extends Variation {
  name: string;
  team: string;
  /** `fail`: the team worked, and an expectation does not hold. `error`: some of the work itself failed. */
  result: "pass" | "fail" | "error" | "not_run";
  checks: Check[];
  error: Failure | null;
  milliseconds: number;
  /** It is not stored. Null if the turn could not start. */
  case: Case | null;
}

export async function runScenario(
  written: Scenario,
  models: Models,
  variation: Variation = {},
): Promise<ScenarioResult> {
  const { name, request, attach } = written;
  const start = performance.now();
  const timed = (outcome: Omit<ScenarioResult, "name" | "team" | "milliseconds">) => ({
    name,
    team: written.team,
    ...variation,
    ...outcome,
    milliseconds: Math.round(performance.now() - start),
  });
  try {
    const files = await Promise.all(attach.map((path) => readUpload(path, "bad_scenario")));
    const attachments = await Promise.all(files.map((file) => readDocument(file.name, file.bytes)));
    const whole = await findTeam(written.team);
    const { scenario, team } = variation.way
      ? inWay(variation.way, written, whole)
      : { scenario: written, team: whole };
    const turn = await runTurn({ team, models, request, review: scenario.review, attachments });
    const checks = checkExpectations(scenario.expect, turn);
    const error =
      turn.error ?? turn.tasks.find(({ output }) => output?.error)?.output?.error ?? turn.summarizing?.error ?? null;
    return timed({ result: error ? "error" : verdictOn(checks), checks, error, case: caseOf(name, turn) });
  } catch (error) {
    return timed({ result: "error", checks: [], error: toFailure(error), case: null });
  }
}

export function titleOf({ name, way, run }: ScenarioResult): string {
  const notes = [way, run && `run ${run}`].filter(Boolean);
  return notes.length ? `${name} (${notes.join(", ")})` : name;
}

/** The error, or else each expectation that failed; then those that were not run. */
export const problemsOf = ({ checks, error }: ScenarioResult): string[] => [
  ...(error ? [error.message] : []),
  ...checks
    .filter(({ passed }) => passed === false && !error)
    .map(({ key, expected, found }) => `expected ${key}: ${expected}; found ${found}`),
  ...checks
    .filter(({ passed }) => passed === null)
    .map(({ key, expected }) => `not run, as it needs a model: ${key}: ${expected}`),
];

function verdictOn(checks: Check[]): ScenarioResult["result"] {
  if (checks.some(({ passed }) => passed === false)) return "fail";
  return checks.some(({ passed }) => passed) ? "pass" : "not_run";
}

function caseOf(title: string, turn: Turn): Case {
  const times = { createdAt: turn.startedAt, updatedAt: turn.finishedAt ?? turn.startedAt };
  return { id: randomUUID(), team: turn.team.name, title, ...times, status: statusAfter(turn), turns: [turn] };
}
