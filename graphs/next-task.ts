import { citedEvidence } from "../contracts/citations.ts";
import { valuesOf } from "../contracts/fact-values.ts";
import type { TaskInput } from "../contracts/task.ts";
import type { Specialist } from "../contracts/team.ts";
import { memoryOf } from "./recall.ts";
import {
  authorsToRevise,
  critiquesOf,
  findTask,
  latestVersion,
  objectionsTo,
  openObjections,
  reviewersIn,
} from "./review-rules.ts";
import type { State } from "./state.ts";

/**
 * What a specialist's node has to do now, from the results so far and the round. Edges carry no phase, since each sees
 * only its own node's write. Null for a specialist whose own draft failed: it costs the others no more time.
 */
export function nextTask({ turn, round, earlier }: State, { name, critic }: Specialist): TaskInput | null {
  const routed = turn.route?.agents ?? [];
  const ownTasks = turn.tasks.filter(({ agent }) => agent === name);
  const remembered = memoryOf(earlier, name);
  const brief = {
    request: turn.request,
    date: turn.date,
    ...remembered,
    ...(turn.team.facts && { facts: valuesOf(turn.facts) }),
    ...(turn.searchTerms && { searchTerms: turn.searchTerms }),
    peers: turn.team.specialists
      .filter((peer) => peer.name !== name && routed.includes(peer.name))
      .map(({ name, description }) => ({ name, description })),
    nextEvidence: Math.max(remembered.nextEvidence, ...ownTasks.map(({ output }) => output?.nextEvidence ?? 1)),
  };
  if (!critic && !findTask(turn, name, "draft", 0)) return { kind: "draft", round: 0, ...brief };

  const own = latestVersion(turn, name)?.opinion ?? null;
  if (!critic && !own) return null;
  const critiques = critiquesOf(turn);
  if (own && authorsToRevise(turn, round - 1).includes(name)) {
    const ownCalls = ownTasks.flatMap(({ toolCalls }) => toolCalls);
    return {
      kind: "revise",
      round: round - 1,
      ...brief,
      own,
      ownCalls,
      objections: objectionsTo(critiques, name, round - 1),
    };
  }

  const opinions = routed.flatMap((author) => {
    const version = latestVersion(turn, author);
    if (version?.round !== round - 1 || !reviewersIn(turn, author).some((reviewer) => reviewer.name === name))
      return [];
    const { opinion } = version;
    return [{ ...opinion, evidence: citedEvidence(opinion.text, opinion.evidence) }];
  });
  const objections = openObjections(critiques).filter(
    ({ from, to }) => from === name && opinions.some(({ agent }) => agent === to),
  );
  return opinions.length ? { kind: "critique", round, ...brief, own, opinions, objections } : null;
}
