import { randomUUID } from "node:crypto";
import { failureOf } from "../contracts/can-retry.ts";
import { type Case, statusAfter, type Turn } from "../contracts/case.ts";
import { type Failure, toFailure } from "../contracts/errors.ts";
import { readAttachments } from "../documents/read-document.ts";
import { readUploads } from "../documents/read-text-file.ts";
import { type RunOptions, runTurn } from "../graphs/run-turn.ts";
import type { Models } from "../model/model.ts";
import { findTeam } from "../team-files/find-team.ts";
import type { Team } from "../team-files/team.ts";
import { type Check, checkExpectations } from "./check-expectations.ts";
import type { Expectations, Scenario } from "./scenario.ts";
import { singleAgent } from "./single-agent.ts";

/** The ways in which `--compare` runs each scenario. */
export const WAYS = ["one agent", "team", "team with review"] as const;
export type Way = (typeof WAYS)[number];

/** Tells the runs of one scenario apart. `way` is set in a comparison, and `run` counts repeats from 1. */
export interface Variation {
  way?: Way;
  run?: number;
}

export interface ScenarioResult extends Variation {
  name: string;
  team: string;
  /**
   * `fail` means that the team finished but an expectation does not hold. `error` means that some of the work itself
   * failed.
   */
  result: "pass" | "fail" | "error" | "not_run";
  checks: Check[];
  /**
   * Whether the turn recommended a stance that the scenario expects. Null if there is no recommendation or no
   * expectation.
   */
  recommendation: { right: boolean; settled: boolean } | null;
  error: Failure | null;
  milliseconds: number;
  /** The case is not stored in the database. It is null if the turn could not start. */
  case: Case | null;
}

interface ScenarioOptions extends Variation, Pick<RunOptions, "onEvent"> {
  /** If true, the result is an error when an expectation cannot be checked because no model is set. */
  requireModel?: boolean;
}

const NO_MODEL: Failure = { code: "bad_settings", message: "It needs a model, and none is set." };

/** A tool that writes is never run here: its call stays a proposal, since there is no stored case to approve it in. */
export async function runScenario(
  written: Scenario,
  models: Models,
  { onEvent, requireModel, ...variation }: ScenarioOptions = {},
): Promise<ScenarioResult> {
  const { name, request, attach, encoding, facts, summary, date, context, caller } = written;
  const start = performance.now();
  const timed = (outcome: Omit<ScenarioResult, "name" | "team" | "milliseconds">) => ({
    name,
    team: written.team,
    ...variation,
    ...outcome,
    milliseconds: Math.round(performance.now() - start),
  });
  try {
    const attachments = await readAttachments(await readUploads(attach, "bad_scenario"), { encoding });
    const whole = await findTeam(written.team);
    const { scenario, team } = variation.way
      ? inWay(variation.way, written, whole)
      : { scenario: written, team: whole };
    const { review, only } = scenario;
    const given = { request, review, only, facts, summary, attachments, context, caller };
    const turn = await runTurn({ team, models, ...given, at: date ? new Date(`${date}T12:00`) : undefined, onEvent });
    const checks = checkExpectations(scenario.expect, turn);
    const recommendation = judgeRecommendation(written.expect, turn);
    const error = failureOf(turn) ?? (requireModel && lackedModel({ checks }) ? NO_MODEL : null);
    return timed({
      result: error ? "error" : verdictOn(checks),
      checks,
      recommendation,
      error,
      case: caseOf(name, turn),
    });
  } catch (error) {
    return timed({ result: "error", checks: [], recommendation: null, error: toFailure(error), case: null });
  }
}

/**
 * Adapts a scenario and its team to one way of a comparison. Expectations that not every way can meet are dropped:
 * `agents`, `outcome`, `settled` and `output`.
 */
function inWay(way: Way, scenario: Scenario, team: Team): { scenario: Scenario; team: Team } {
  const { agents: _agents, outcome: _outcome, settled: _settled, output: _output, ...expect } = scenario.expect;
  if (way !== "one agent") return { scenario: { ...scenario, review: way === "team with review", expect }, team };
  const stances = expect.stances && [...new Set(Object.values(expect.stances).flat())];
  const actions = expect.actions?.map(({ agent: _, ...action }) => action);
  return {
    scenario: { ...scenario, review: false, only: undefined, expect: { ...expect, stances, actions } },
    team: singleAgent(team),
  };
}

export const lackedModel = ({ checks }: Pick<ScenarioResult, "checks">) => checks.some(({ passed }) => passed === null);

export function titleOf({ name, way, run }: Variation & { name: string }): string {
  const notes = [way, run && `run ${run}`].filter(Boolean);
  return notes.length ? `${name} (${notes.join(", ")})` : name;
}

/** Lists the run's error, or else each expectation that failed. The expectations that were not checked come last. */
export const problemsOf = ({ checks, error }: ScenarioResult): string[] => [
  ...(error ? [error.message] : []),
  ...checks
    .filter(({ passed }) => passed === false && !error)
    .map(({ key, expected, found }) => `expected ${key}: ${expected}; found ${found}`),
  ...checks
    .filter(({ passed }) => passed === null)
    .map(({ key, expected }) => `not run, as it needs a model: ${key}: ${expected}`),
];

/** A list of `stances` that holds for every specialist also says what the team should recommend. */
function judgeRecommendation({ recommendation, stances }: Expectations, turn: Turn): ScenarioResult["recommendation"] {
  const right = recommendation ?? (Array.isArray(stances) ? stances : undefined);
  if (!right || !turn.recommendation || turn.usage.calls === 0) return null;
  return { right: right.includes(turn.recommendation.stance ?? "none"), settled: turn.recommendation.settled };
}

function verdictOn(checks: Check[]): ScenarioResult["result"] {
  if (checks.some(({ passed }) => passed === false)) return "fail";
  return checks.some(({ passed }) => passed) ? "pass" : "not_run";
}

export function caseOf(title: string, turn: Turn): Case {
  const times = { createdAt: turn.startedAt, updatedAt: turn.finishedAt ?? turn.startedAt };
  const desk = { createdBy: null, assignee: null, waitingActions: turn.actions.length };
  return { id: randomUUID(), team: turn.team.name, title, ...times, ...desk, status: statusAfter(turn), turns: [turn] };
}
