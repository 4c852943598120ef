import { PassThrough } from "node:stream";
import { cardOf } from "../a2a-servers/consult-specialist.ts";
import { startTurn } from "../contracts/apply-event.ts";
import type { Turn } from "../contracts/case.ts";
import { messageOf } from "../contracts/errors.ts";
import type { TurnEvent } from "../contracts/event.ts";
import { notice } from "../contracts/notices/notice.ts";
import { NO_USAGE } from "../contracts/usage.ts";
import { tasksInOrder } from "../graphs/review-rules.ts";
import type { Model } from "../model/model.ts";
import { plain } from "../model/plain.ts";
import { showAction } from "../scenarios/check-expectations.ts";
import { caseOf, problemsOf, type ScenarioResult, titleOf, type Variation } from "../scenarios/run-scenario.ts";
import type { Scenario } from "../scenarios/scenario.ts";
import { unknownNames } from "../scenarios/unknown-names.ts";
import type { Team } from "../team-files/team.ts";
import { factLines } from "./show-facts.ts";
import { showProgress } from "./show-progress.ts";
import { colors, seconds, showAnswer, showUsage } from "./terminal.ts";

const CARD_DEADLINE_MS = 5000;

export const LABELS = {
  pass: colors.green("PASS"),
  fail: colors.red("FAIL"),
  error: colors.magenta("ERROR"),
  not_run: colors.yellow("NOT RUN"),
};

const indent = (text: string) => text.replace(/^(?=.)/gm, "    ");
export const names = (agents: string[] | undefined) => (agents ? plain(agents.join(", ")) || "none" : "-");

/** Describes the endpoint, the model and each specialist's Agent Card. */
export async function showSetup(model: Model | null, teams: Team[]): Promise<string> {
  const lines = model
    ? [`Endpoint: ${model.endpoint}`, `Model:    ${model.name}`]
    : ["Endpoint: none", `Model:    none. ${notice("no_model").text}`];
  for (const team of teams) {
    const cards = team.specialists.map((specialist) =>
      cardOf(team, specialist, AbortSignal.timeout(CARD_DEADLINE_MS)).then(
        ({ name, description, supportedInterfaces: [served] }) =>
          `  ${name}: ${description}\n    A2A ${served?.protocolVersion} at ${served?.url}`,
        (error) => `  ${specialist.name}: no card. ${messageOf(error)}`,
      ),
    );
    lines.push("", `Agent Cards of the ${team.name} team`, ...(await Promise.all(cards)));
  }
  return plain(lines.join("\n"));
}

export const showRequest = ({ name, request }: Scenario, variation: Variation): string =>
  `${colors.bold(`\n━━ ${plain(titleOf({ name, ...variation }))}`)}\n${plain(`Request:  ${request}`)}`;

/** Shows each specialist's progress and text while `run` gives events. */
export async function showLive<Result>(run: (onEvent: (event: TurnEvent) => void) => Promise<Result>): Promise<Result> {
  const events = new PassThrough({ objectMode: true });
  let shown: Promise<void> | undefined;
  try {
    return await run((event) => {
      if (event.type === "turn.started") shown = showProgress(caseOf("", startTurn(event)), events);
      else events.write({ event });
    });
  } finally {
    events.end();
    await shown;
  }
}

export function showScenario(scenario: Scenario, outcome: ScenarioResult): string {
  const { result, milliseconds } = outcome;
  const turn = outcome.case?.turns[0];
  const slips = turn && !outcome.way ? unknownNames(scenario.expect, turn.team) : [];
  return [
    `Expected: ${names(outcome.way ? undefined : scenario.expect.agents)}`,
    `Used:     ${names(turn?.route?.agents)}${turn?.route ? ` (by ${turn.route.by})` : ""}`,
    ...(turn ? [...factsOf(turn), ...toolLines(turn), ...roundLines(turn)].map(plain) : []),
    ...(turn && !turn.error ? ["Answer:", indent(showAnswer(turn))] : []),
    `${LABELS[result]}  ${showUsage(turn?.usage ?? NO_USAGE)}, ${seconds(milliseconds)}`,
    ...[...problemsOf(outcome), ...slips].map((note) => `  ${plain(note)}`),
  ].join("\n");
}

function factsOf(turn: Turn): string[] {
  const lines = factLines(turn).map((line) => `  ${line}`);
  return lines.length ? ["Facts:", ...lines] : [];
}

function toolLines(turn: Turn): string[] {
  const lines = tasksInOrder(turn).flatMap(({ agent, toolCalls }) =>
    toolCalls.map(
      ({ tool, args, by, evidence, error }) =>
        `  ${agent}: ${tool}(${JSON.stringify(args)}) by ${by} → ${error ?? (evidence.join(", ") || "nothing")}`,
    ),
  );
  const proposals = turn.actions.map((action) => `  ${showAction(action)}`);
  return [
    ...(lines.length ? ["Tool calls:", ...lines] : []),
    ...(proposals.length ? ["Proposed, and not run:", ...proposals] : []),
  ];
}

function roundLines({ review }: Turn): string[] {
  return Array.from({ length: review?.rounds ?? 0 }, (_, index) => index + 1).flatMap((round) => [
    `Round ${round}:`,
    ...(review?.critiques ?? [])
      .filter((critique) => critique.round === round)
      .map(
        ({ from, to, verdict, text, reply }) =>
          `  ${from} → ${to}: ${verdict}. ${text}${reply ? `\n    ${to} replied: ${reply}` : ""}`,
      ),
  ]);
}
