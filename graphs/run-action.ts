import type { RunnableConfig } from "@langchain/core/runnables";
import { toolTaskOf } from "../agents/call-tools.ts";
import { EvidenceList } from "../agents/evidence-list.ts";
import type { Action } from "../contracts/action.ts";
import { type ActionAnswer, actionAnswered } from "../contracts/action-answered.ts";
import { PlenumError } from "../contracts/errors.ts";
import type { EventOf, TurnEvent } from "../contracts/event.ts";
import { valuesOf } from "../contracts/fact-values.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { modelOf, type Team } from "../team-files/team.ts";
import { resolveTools } from "../tools/resolve-tools.ts";
import { runApproved } from "../tools/run-tool.ts";
import type { TurnRun } from "./run-turn.ts";

const REMEMBERED_ANSWERS = 10_000;

/** The turn that proposed an action, with its team as it is now. */
interface ActionRun extends Omit<TurnRun, "earlier" | "caseId"> {
  earlierRequests: string[];
  /** The graph node that runs it. Its callbacks hear of the tool's run. */
  config?: RunnableConfig;
}

/**
 * Finds an action's tool and gives a function that runs it. That function never throws. This one throws for every
 * problem that can be seen beforehand, so that the action goes on waiting and it is certain that it did not run.
 */
export async function prepareAction(run: ActionRun, action: Action) {
  const { team, models, turn, earlierRequests, attachments = [], context, caller, config = {} } = run;
  const signal = run.signal ?? new AbortController().signal;
  const { tool, specialist } = await findTool(team, action, signal);
  const what = `${tool.name} has changed, and no longer takes the proposed arguments. Ask the team again`;
  const valid = parseWith(tool.schema, action.args, "conflict", what);

  const { request, date, facts, unreadFacts, opinions } = turn;
  const task = toolTaskOf(
    { request, earlierRequests, date, memory: [], facts: valuesOf(facts), unreadFacts },
    {
      ...{ team, attachments, caller, signal, caseContext: context },
      model: modelOf(team, specialist, models),
      evidence: new EvidenceList(1, opinions.find(({ agent }) => agent === action.agent)?.evidence),
      call: { caller: specialist.name, config, signal },
    },
  );
  return async (): Promise<EventOf<"action.finished">> => {
    const { findings, error } = await runApproved(
      tool,
      { given: action.args, valid },
      { ...task, key: action.id },
      config,
    );
    return { type: "action.finished", action: action.id, result: findings, error, at: new Date().toISOString() };
  };
}

/** The specialist that proposed the call may have been renamed since, so any specialist that still has the tool will do. */
async function findTool(team: Team, { agent, tool: name }: Action, signal: AbortSignal) {
  const names = [name, name.replace(/\/.*/s, "/*")];
  const holders = team.specialists.filter(({ tools, grounding }) =>
    [...tools, ...grounding].some((listed) => names.includes(listed)),
  );
  const specialist = holders.find((each) => each.name === agent) ?? holders[0];
  const found = specialist && (await resolveTools(team.resources, name, false, signal));
  if (found?.error)
    throw new PlenumError("tool_failed", `${name} was not run, and the action still waits: ${found.error}`);
  const tool = found?.tools[0];
  if (specialist && tool) return { tool, specialist };
  const remedy = "Give it back to a specialist, or reject the action.";
  throw new PlenumError("conflict", `No specialist of the ${team.name} team has the tool ${name} any more. ${remedy}`);
}

/** The answers given in this process. The key is the action's id and the number of its attempts. */
const answers = new Map<string, Promise<TurnEvent[]>>();

/**
 * Answers an action of a turn that no database holds, and gives the events. Two callers may each have a copy of that
 * turn, so this process remembers the first answer, and gives its events to both.
 */
export async function answerUnstored(run: ActionRun, action: Action, answer: ActionAnswer): Promise<TurnEvent[]> {
  const answered = actionAnswered(action, answer);
  if (!answered) return [];
  const key = `${action.id}/${action.attempts ?? 0}`;
  const act = async () => (answer.approve ? [answered, await (await prepareAction(run, action))()] : [answered]);
  const events = answers.get(key) ?? act();
  answers.set(key, events);
  events.catch(() => answers.delete(key));
  const [oldest = key] = answers.keys();
  if (answers.size > REMEMBERED_ANSWERS) answers.delete(oldest);
  return events;
}
