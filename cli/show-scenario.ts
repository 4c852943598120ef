import { cardOf } from "../a2a-servers/card-of.ts";
import type { Team } from "../agents/team/team.ts";
import type { Turn } from "../contracts/case.ts";
import { messageOf } from "../contracts/errors.ts";
import { NO_MODEL } from "../graphs/attention-for.ts";
import { tasksInOrder } from "../graphs/review-rules.ts";
import type { Model } from "../model/model.ts";
import type { ScenarioResult } from "../scenarios/run-scenario.ts";
import type { Scenario } from "../scenarios/scenario.ts";
import { colors, plain, seconds, showMarkdown, table } from "./terminal.ts";

const CARD_DEADLINE_MS = 5000;

const LABELS = {
  pass: colors.green("PASS"),
  fail: colors.red("FAIL"),
  error: colors.magenta("ERROR"),
  not_run: colors.yellow("NOT RUN"),
};

const indent = (text: string) => text.replace(/^(?=.)/gm, "    ");
const names = (agents: string[] | undefined) => (agents ? plain(agents.join(", ")) || "none" : "-");

/** The endpoint, the model and each specialist's card. */
export async function showSetup(model: Model | null, teams: Team[]): Promise<string> {
  const lines = model
    ? [`Endpoint: ${model.endpoint}`, `Model:    ${model.name}`]
    : ["Endpoint: none", `Model:    none. ${NO_MODEL}`];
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

export function showScenario(
  scenario: Scenario,
  { name, result, checks, error, milliseconds, case: ran }: ScenarioResult,
): string {
  const turn = ran?.turns[0];
  const notes = checks.flatMap(({ expected, found, passed }) => {
    if (passed === null) return [`not run, as it needs a model: ${expected}`];
    return passed || error ? [] : [`expected ${expected}; found ${found}`];
  });
  const { calls = 0, inputTokens = 0, outputTokens = 0 } = turn?.usage ?? {};
  return [
    colors.bold(`\n━━ ${plain(name)}`),
    plain(`Request:  ${scenario.request}`),
    `Expected: ${names(scenario.expect.agents)}`,
    `Used:     ${names(turn?.route?.agents)}${turn?.route ? ` (by ${turn.route.by})` : ""}`,
    ...(turn ? [...toolLines(turn), ...roundLines(turn)].map(plain) : []),
    ...(turn && !turn.error ? ["Answer:", indent(showMarkdown(turn.answer))] : []),
    `${LABELS[result]}  ${calls} calls, ${inputTokens} tokens in, ${outputTokens} out, ${seconds(milliseconds)}`,
    ...[...(error ? [error.message] : []), ...notes].map((note) => `  ${plain(note)}`),
  ].join("\n");
}

function toolLines(turn: Turn): string[] {
  const lines = tasksInOrder(turn).flatMap(({ agent, toolCalls }) =>
    toolCalls.map(
      ({ tool, args, by, evidence, error }) =>
        `  ${agent}: ${tool}(${JSON.stringify(args)}) by ${by} → ${error ?? (evidence.join(", ") || "nothing")}`,
    ),
  );
  return lines.length ? ["Tool calls:", ...lines] : [];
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

export function showComparison(runs: { scenario: Scenario; outcome: ScenarioResult }[]): string {
  const rows = runs.map(({ scenario, outcome }) => {
    const turn = outcome.case?.turns[0];
    const { calls = 0, inputTokens = 0, outputTokens = 0 } = turn?.usage ?? {};
    const expected = names(scenario.expect.agents);
    const used = names(turn?.route?.agents);
    const cost = [calls, inputTokens + outputTokens].map(String);
    return [
      plain(outcome.name),
      LABELS[outcome.result],
      expected,
      used === expected ? "the same" : used,
      ...cost,
      seconds(outcome.milliseconds),
    ];
  });
  const count = (result: ScenarioResult["result"]) => runs.filter(({ outcome }) => outcome.result === result).length;
  const totals = `${count("pass")} passed, ${count("fail")} failed, ${count("error")} in error, ${count("not_run")} not run`;
  return `\n${table([["Scenario", "Result", "Expected", "Used", "Calls", "Tokens", "Time"], ...rows])}\n\n${totals}`;
}
