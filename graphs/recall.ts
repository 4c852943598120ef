import type { Turn } from "../contracts/case.ts";
import type { Facts } from "../contracts/facts.ts";
import type { EarlierAction, Memory, TaskInput } from "../contracts/task.ts";
import { recallActions } from "./actions-of.ts";

/** More than this would not fit a model's window, and would make each turn of a long case dearer than the last. */
const MAX_MEMORY_CHARACTERS = 40_000;
const MAX_ACTION_CHARACTERS = 10_000;
const MAX_EARLIER_REQUEST_CHARACTERS = 400_000;
/** Of each of those two lists, in the record of a task. */
const RECORDED_CHARACTERS = 1000;

/** What later turns need of an earlier one. */
export interface EarlierTurn {
  request: string;
  agents: string[];
  facts: Facts;
  unreadFacts?: string[];
  searchTerms?: string;
  memories: (Memory & { agent: string })[];
  actions?: EarlierAction[];
  /** One number for the whole team, so that the passages that everyone reads get the same ids. */
  nextEvidence: number;
}

export function recall(turn: Turn): EarlierTurn {
  const { request, route, facts, unreadFacts, searchTerms, opinions, review, tasks } = turn;
  const objections = review?.critiques.filter(({ verdict, byCode }) => verdict === "object" && !byCode) ?? [];
  const memories = opinions
    .filter(({ status }) => status === "answered")
    .map(({ agent, text, stance }) => {
      const feedback = objections.filter(({ to }) => to === agent).map(({ from, text }) => ({ from, text }));
      return { agent, request, text, stance, feedback };
    });
  const nextEvidence = Math.max(1, ...tasks.map(({ output }) => output?.nextEvidence ?? 1));
  const actions = recallActions(turn);
  return { request, agents: route?.agents ?? [], facts, unreadFacts, searchTerms, memories, actions, nextEvidence };
}

/** A turn of a chat that ran elsewhere, of which only the request is known. */
export const recallRequest = (request: string): EarlierTurn => ({
  request,
  agents: [],
  facts: {},
  memories: [],
  nextEvidence: 1,
});

function historyOf(earlier: EarlierTurn[], specialist: string) {
  const own = earlier.flatMap(({ memories }) => memories).filter(({ agent }) => agent === specialist);
  return { requests: earlier.map(({ request }) => request), memories: own.map(({ agent: _, ...memory }) => memory) };
}

/** What the case sends a specialist with each task. */
export function memoryOf(earlier: EarlierTurn[], specialist: string) {
  const { requests, memories } = historyOf(earlier, specialist);
  return {
    earlierRequests: latest(requests, MAX_EARLIER_REQUEST_CHARACTERS),
    memory: latest(memories, MAX_MEMORY_CHARACTERS),
    nextEvidence: Math.max(1, ...earlier.map(({ nextEvidence }) => nextEvidence)),
  };
}

/** What became of the actions of earlier turns. A specialist on another server is not told. */
export function earlierActionsOf(earlier: EarlierTurn[]): Pick<TaskInput, "earlierActions"> {
  const all = earlier.flatMap(({ actions = [] }) => actions);
  return all.length ? { earlierActions: latest(all, MAX_ACTION_CHARACTERS) } : {};
}

/** An input as its turn records it. If each task repeated the earlier turns, a case would grow with their square. */
export function abridgeInput(input: TaskInput): TaskInput {
  const earlierRequests = latest(input.earlierRequests, RECORDED_CHARACTERS);
  const memory = latest(input.memory, RECORDED_CHARACTERS);
  const omitted = {
    earlierRequests: input.earlierRequests.length - earlierRequests.length,
    memory: input.memory.length - memory.length,
  };
  return omitted.earlierRequests || omitted.memory ? { ...input, earlierRequests, memory, omitted } : input;
}

/** The input as it was sent, from its record and the turns before its own, which no longer change. */
export function restoreInput({ omitted, ...input }: TaskInput, earlier: EarlierTurn[], specialist: string): TaskInput {
  if (!omitted) return input;
  const { requests, memories } = historyOf(earlier, specialist);
  return {
    ...input,
    earlierRequests: requests.slice(-(omitted.earlierRequests + input.earlierRequests.length)),
    memory: memories.slice(-(omitted.memory + input.memory.length)),
  };
}

/** The last items that fit, and the very last in any case. */
function latest<Item>(items: Item[], characters: number): Item[] {
  let left = characters;
  const firstLeftOut = items.findLastIndex((item, index) => {
    left -= JSON.stringify(item).length;
    return left < 0 && index < items.length - 1;
  });
  return items.slice(firstLeftOut + 1);
}
