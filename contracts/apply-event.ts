import type { Action } from "./action.ts";
import type { Case, Turn, TurnReport } from "./case.ts";
import type { CaseEvent, EventOf, TurnEvent } from "./event.ts";
import { isWaiting } from "./is-waiting.ts";
import type { Task } from "./task.ts";
import { addUsage, NO_USAGE } from "./usage.ts";

const NO_REPORT: TurnReport = {
  opinions: [],
  review: null,
  recommendation: null,
  actions: [],
  attention: [],
  summary: null,
  answer: "",
  error: null,
};
const NOTHING_LIVE = { text: "", evidence: [], queued: false };

export function startTurn({ type: _, at, ...plan }: EventOf<"turn.started">): Turn {
  const blank = {
    facts: {},
    route: null,
    tasks: [],
    roundsFinished: 0,
    summarizing: null,
    ...NO_REPORT,
    decision: null,
    usage: NO_USAGE,
  };
  return { ...plan, ...blank, startedAt: at, finishedAt: null };
}

/**
 * Returns the turn as it is after an event, without changing the turn that it is given. The graph, the store, the
 * terminal and the console all build their turns with this function.
 */
export function applyTurnEvent(turn: Turn, event: TurnEvent): Turn {
  switch (event.type) {
    case "turn.started":
      return startTurn(event);
    case "facts.read": {
      const { type: _, ...understanding } = event;
      return { ...turn, ...understanding };
    }
    case "route.decided":
      return { ...turn, route: event.route, usage: addUsage(turn.usage, event.usage) };
    case "task.started": {
      const { taskId: id, agent, kind, round, input, at: startedAt } = event;
      const running = { output: null, toolCalls: [], live: NOTHING_LIVE, startedAt, finishedAt: null };
      return { ...turn, tasks: [...turn.tasks, { id, agent, kind, round, input, ...running }] };
    }
    case "evidence.found":
      return changeLive(turn, event.taskId, ({ evidence }) => ({
        // A task that starts over after a crash uses the same ids again, so the new items replace the old ones.
        evidence: [...evidence.filter(({ id }) => !event.evidence.some((item) => item.id === id)), ...event.evidence],
      }));
    case "tool.called":
      return changeTask(turn, event.taskId, (task) => ({ toolCalls: [...task.toolCalls, event.call] }));
    case "tool.returned": {
      const { agent, key, findings } = event;
      return { ...turn, toolResults: [...(turn.toolResults ?? []), { agent, key, findings }] };
    }
    case "text.delta":
      return changeLive(turn, event.taskId, ({ text }) => ({ text: text + event.text }));
    case "text.reset":
      // A task that starts over after a crash is no longer waiting in the queue.
      return changeLive(turn, event.taskId, () => ({ text: "", queued: false }));
    case "task.queued":
      return changeLive(turn, event.taskId, () => ({ queued: event.queued }));
    case "task.indexing": {
      const { file, done, total } = event;
      return changeLive(turn, event.taskId, () => ({ indexing: done < total ? { file, done, total } : undefined }));
    }
    case "task.finished": {
      const { output, toolCalls, at: finishedAt } = event;
      const finished = changeTask(turn, event.taskId, () => ({ output, toolCalls, live: null, finishedAt }));
      const { summarizing, blindCheck: _, ...rest } = { ...finished, usage: addUsage(turn.usage, output.usage) };
      if (!output.opinion && output.critiques.length === 0) return { ...finished, usage: rest.usage };
      // If the summary or the blind check exists already, this result comes from a retry, and both must be made again.
      return { ...rest, summarizing: summarizing && { ...summarizing, outdated: true } };
    }
    case "round.finished":
      return { ...turn, roundsFinished: event.round };
    case "summary.started":
    case "summary.reset":
      return writeSummary(turn, "");
    case "summary.delta":
      return writeSummary(turn, (turn.summarizing?.text ?? "") + event.text);
    case "summary.finished": {
      const { type: _, usage, ...result } = event;
      return { ...turn, summarizing: { ...result, finished: true }, usage: addUsage(turn.usage, usage) };
    }
    case "check.finished": {
      const { type: _, usage, ...blindCheck } = event;
      return { ...turn, blindCheck, usage: addUsage(turn.usage, usage) };
    }
    case "turn.noted":
      return { ...turn, notices: [...(turn.notices ?? []), event.notice] };
    case "turn.finished": {
      const { type: _, at, actions: proposed = [], ...report } = event;
      // An action that a person has answered stays as it is after a retry, whether or not it is proposed again.
      const answered = turn.actions.filter((action) => !isWaiting(action));
      const actions = [...answered, ...proposed.filter(({ id }) => !answered.some((action) => action.id === id))];
      return { ...turn, ...report, actions, finishedAt: at };
    }
    case "turn.resumed": {
      const tasks = turn.tasks
        .filter(({ id }) => !event.discarded.includes(id))
        // A draft whose stance failed is kept. Clearing its error makes the graph ask for the stance again.
        .map((task) => (task.output?.error ? { ...task, output: { ...task.output, error: null } } : task));
      const { opinions, review, summary, actions } = turn;
      return {
        ...turn,
        ...NO_REPORT,
        opinions,
        review,
        summary,
        actions,
        tasks,
        roundsFinished: event.roundsFinished,
        model: event.model ?? turn.model,
        summarizing: event.keepsSummary ? turn.summarizing : null,
        finishedAt: null,
      };
    }
    case "decision.made":
      return { ...turn, decision: event.decision };
    case "action.answered": {
      const { approve, by, at } = event;
      return changeAction(turn, event.action, ({ error: _, ...action }) =>
        approve
          ? { ...action, status: "proposed", running: true, by, at, attempts: (action.attempts ?? 0) + 1 }
          : { ...action, status: "rejected", by, at },
      );
    }
    case "action.finished": {
      const { result, error } = event;
      return changeAction(turn, event.action, ({ running: _, error: __, ...action }) =>
        error === null ? { ...action, status: "done", result } : { ...action, status: "failed", error },
      );
    }
    default:
      return event satisfies never;
  }
}

export function applyCaseEvent(current: Case, event: CaseEvent): Case {
  if (event.type === "case.changed")
    return { ...current, status: event.status, title: event.title, updatedAt: event.at };
  if (event.type === "turn.started") return { ...current, turns: [...current.turns, startTurn(event)] };
  if (event.type === "case.assigned") return { ...current, assignee: event.assignee };
  if (event.type === "action.answered" || event.type === "action.finished") {
    const turns = current.turns.map((turn) => applyTurnEvent(turn, event));
    return withActions(current, turns);
  }
  const before = current.turns.at(-1);
  if (!before) return current;
  const latest = applyTurnEvent(before, event);
  if (event.type !== "turn.finished") return { ...current, turns: current.turns.with(-1, latest) };
  return withActions(current, [...current.turns.slice(0, -1).map((turn) => giveWay(turn, latest)), latest]);
}

function withActions(current: Case, turns: Turn[]): Case {
  return { ...current, turns, waitingActions: turns.flatMap(({ actions }) => actions).filter(isWaiting).length };
}

/** Closes each waiting action that the latest turn proposes again, so that one call cannot be approved twice. */
function giveWay(earlier: Turn, latest: Turn): Turn {
  return earlier.actions.filter(isWaiting).reduce((turn, old) => {
    const again = latest.actions.find((action) => isSameCall(action, old));
    return again ? changeAction(turn, old.id, () => ({ ...old, status: "rejected", replacedBy: again.id })) : turn;
  }, earlier);
}

/** Comparing the JSON is enough, because an action's arguments are stored with their keys sorted. */
export const isSameCall = (a: Pick<Action, "tool" | "args">, b: Pick<Action, "tool" | "args">) =>
  a.tool === b.tool && JSON.stringify(a.args) === JSON.stringify(b.args);

function changeAction(turn: Turn, id: string, change: (action: Action) => Action): Turn {
  if (!turn.actions.some((action) => action.id === id)) return turn;
  return { ...turn, actions: turn.actions.map((action) => (action.id === id ? change(action) : action)) };
}

function writeSummary(turn: Turn, text: string): Turn {
  const before = turn.summarizing;
  const earlier = before?.finished && before.text ? { text: before.text, flags: before.flags } : before?.earlier;
  return { ...turn, summarizing: { text, flags: [], error: null, finished: false, ...(earlier && { earlier }) } };
}

function changeTask(turn: Turn, id: string, change: (task: Task) => Partial<Task>): Turn {
  return { ...turn, tasks: turn.tasks.map((task) => (task.id === id ? { ...task, ...change(task) } : task)) };
}

type Live = NonNullable<Task["live"]>;

function changeLive(turn: Turn, id: string, change: (live: Live) => Partial<Live>): Turn {
  return changeTask(turn, id, ({ live }) => ({ live: live && { ...live, ...change(live) } }));
}
