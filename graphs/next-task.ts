import { citedEvidence } from "../contracts/citations.ts";
import { valuesOf } from "../contracts/fact-values.ts";
import type { TaskInput } from "../contracts/task.ts";
import type { Specialist } from "../contracts/team.ts";
import { earlierActionsOf, memoryOf } from "./recall.ts";
import {
  authorsToRevise,
  critiquesOf,
  latestVersion,
  objectionsTo,
  openObjections,
  reviewersDue,
} from "./review-rules.ts";
import type { State } from "./state.ts";

/**
 * Works out a specialist's next task from the results so far, so a turn that was interrupted or is retried does only
 * what is missing. Returns null if there is nothing to do. A specialist whose own draft failed reviews nobody.
 */
export function nextTask(state: State, { name, critic, remote }: Specialist): TaskInput | null {
  const { turn, round, phases } = state;
  const ownTasks = turn.tasks.filter(({ agent, output }) => agent === name && output);
  const own = latestVersion(turn, name)?.opinion;
  const ownCalls = ownTasks.flatMap(({ toolCalls }) => toolCalls);
  const common = () => commonInput(state, name, remote);

  if (phases[name] === "write" && round === 1) {
    if (ownTasks.some(({ kind, output }) => kind === "draft" && output?.error)) return null;
    if (!own) return { kind: "draft", round: 0, ...common() };
    return own.error ? { kind: "draft", round: 0, ...common(), own, ownCalls } : null;
  }
  if (phases[name] === "write") {
    if (!own || !authorsToRevise(turn, round - 1).includes(name)) return null;
    const objections = objectionsTo(critiquesOf(turn), name, round - 1);
    return { kind: "revise", round: round - 1, ...common(), own, ownCalls, objections };
  }

  const opinions = (turn.route?.agents ?? []).flatMap((author) => {
    const opinion = latestVersion(turn, author)?.opinion;
    if (!opinion || !reviewersDue(turn, author, round).some((reviewer) => reviewer.name === name)) return [];
    return [{ ...opinion, evidence: citedEvidence(opinion.text, opinion.evidence) }];
  });
  if (opinions.length === 0 || (!critic && !own)) return null;
  const objections = openObjections(critiquesOf(turn)).filter(
    ({ from, to, byCode }) => !byCode && from === name && opinions.some(({ agent }) => agent === to),
  );
  return { kind: "critique", round, ...common(), own: own ?? null, opinions, objections };
}

function commonInput({ turn, earlier }: State, name: string, remote: boolean) {
  const remembered = memoryOf(earlier, name);
  const counters = turn.tasks.flatMap(({ agent, output }) => (agent === name && output ? [output.nextEvidence] : []));
  const givenFacts = Object.keys(turn.facts).filter((name) => turn.facts[name]?.by === "user");
  return {
    request: turn.request,
    date: turn.date,
    ...remembered,
    ...(!remote && earlierActionsOf(earlier)),
    ...(turn.team.facts && { facts: valuesOf(turn.facts) }),
    ...(givenFacts.length && { givenFacts }),
    ...(turn.unreadFacts?.length && { unreadFacts: turn.unreadFacts }),
    ...(turn.searchTerms && { searchTerms: turn.searchTerms }),
    peers: turn.team.specialists
      .filter((peer) => peer.name !== name && turn.route?.agents.includes(peer.name))
      .map(({ name, description }) => ({ name, description })),
    nextEvidence: Math.max(remembered.nextEvidence, ...counters),
  };
}
