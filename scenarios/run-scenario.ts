import { randomUUID } from "node:crypto";
import { readDocument } from "../agents/documents/read-document.ts";
import { readUpload } from "../agents/read-text-file.ts";
import { findTeam } from "../agents/team/find-team.ts";
import { type Case, statusAfter, type Turn } from "../contracts/case.ts";
import { type Failure, toFailure } from "../contracts/errors.ts";
import { runTurn } from "../graphs/run-turn.ts";
import type { Models } from "../model/model.ts";
import { type Check, checkExpectations } from "./check-expectations.ts";
import type { Scenario } from "./scenario.ts";

export interface ScenarioResult {
  name: string;
  /** `fail`: the team worked, and an expectation does not hold. `error`: some of the work itself failed. */
  result: "pass" | "fail" | "error" | "not_run";
  checks: Check[];
  error: Failure | null;
  milliseconds: number;
  /** It is not stored. Null if the turn could not start. */
  case: Case | null;
}

export async function runScenario(scenario: Scenario, models: Models, signal?: AbortSignal): Promise<ScenarioResult> {
  const { name, request, review, attach, expect } = scenario;
  const start = performance.now();
  const timed = (outcome: Omit<ScenarioResult, "name" | "milliseconds">) => ({
    name,
    ...outcome,
    milliseconds: Math.round(performance.now() - start),
  });
  try {
    const files = await Promise.all(attach.map((path) => readUpload(path, "bad_scenario")));
    const attachments = await Promise.all(files.map((file) => readDocument(file.name, file.bytes)));
    const turn = await runTurn({ team: await findTeam(scenario.team), models, request, review, attachments, signal });
    const checks = checkExpectations(expect, turn);
    const error =
      turn.error ?? turn.tasks.find(({ output }) => output?.error)?.output?.error ?? turn.summarizing?.error ?? null;
    return timed({ result: error ? "error" : verdictOn(checks), checks, error, case: caseOf(name, turn) });
  } catch (error) {
    return timed({ result: "error", checks: [], error: toFailure(error), case: null });
  }
}

function verdictOn(checks: Check[]): ScenarioResult["result"] {
  if (checks.some(({ passed }) => passed === false)) return "fail";
  return checks.some(({ passed }) => passed) ? "pass" : "not_run";
}

function caseOf(title: string, turn: Turn): Case {
  const times = { createdAt: turn.startedAt, updatedAt: turn.finishedAt ?? turn.startedAt };
  return { id: randomUUID(), team: turn.team.name, title, ...times, status: statusAfter(turn), turns: [turn] };
}
