import type { Turn } from "../contracts/case.ts";
import type { Memory } from "../contracts/task.ts";

/** More than this would not fit a model's window, and would make each turn of a long case dearer than the last. */
const MAX_MEMORY_CHARACTERS = 40_000;
const MAX_EARLIER_REQUEST_CHARACTERS = 400_000;

/** What later turns need of an earlier one. */
export interface EarlierTurn {
  request: string;
  agents: string[];
  memories: (Memory & { agent: string })[];
  counters: { agent: string; nextEvidence: number }[];
}

export function recall({ request, route, opinions, review, tasks }: Turn): EarlierTurn {
  const objections = review?.critiques.filter(({ verdict }) => verdict === "object") ?? [];
  const memories = opinions
    .filter(({ status }) => status === "answered")
    .map(({ agent, text, stance }) => {
      const feedback = objections.filter(({ to }) => to === agent).map(({ from, text }) => ({ from, text }));
      return { agent, request, text, stance, feedback };
    });
  const counters = tasks.map(({ agent, output }) => ({ agent, nextEvidence: output?.nextEvidence ?? 1 }));
  return { request, agents: route?.agents ?? [], memories, counters };
}

/** A turn of a chat that ran elsewhere, of which only the request is known. */
export const recallRequest = (request: string): EarlierTurn => ({ request, agents: [], memories: [], counters: [] });

/** What the case sends a specialist with each task. */
export function memoryOf(earlier: EarlierTurn[], specialist: string) {
  const own = <Item extends { agent: string }>(items: Item[]) => items.filter(({ agent }) => agent === specialist);
  const memories = earlier.flatMap((turn) => own(turn.memories)).map(({ agent: _, ...memory }) => memory);
  return {
    earlierRequests: latest(
      earlier.map(({ request }) => request),
      MAX_EARLIER_REQUEST_CHARACTERS,
    ),
    memory: latest(memories, MAX_MEMORY_CHARACTERS),
    nextEvidence: Math.max(1, ...earlier.flatMap((turn) => own(turn.counters)).map(({ nextEvidence }) => nextEvidence)),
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
