import type { TeamSnapshot } from "../contracts/team.ts";
import { authorsToRevise, critiquesOf, reviewersDue } from "./review-rules.ts";
import { type Config, emit, type Phases, type State, type Update } from "./state.ts";

/** The phases for a step in which these specialists write. */
export const writersAmong = ({ specialists }: TeamSnapshot, writers: string[]): Phases =>
  Object.fromEntries(specialists.map(({ name }) => [name, writers.includes(name) ? "write" : "review"]));

/**
 * Closes a critique pass once all its tasks are in, and names who goes on: each author that drew an objection. On a retry,
 * so does an author whose later version is already written and still lacks a verdict.
 */
export function tally({ turn, round }: State, config: Config): Update {
  const hadPass = turn.tasks.some((task) => task.kind === "critique" && task.round === round);
  const critiques = critiquesOf(turn).filter((critique) => critique.round === round);
  const isNew = hadPass && round > turn.roundsFinished;
  const events = isNew ? [emit(config, { type: "round.finished", round, critiques })] : [];

  for (let next = round; next <= turn.team.rounds; next++) {
    const revising = authorsToRevise(turn, next);
    const writers = (turn.route?.agents ?? []).filter(
      (author) => revising.includes(author) || reviewersDue(turn, author, next + 1).length > 0,
    );
    if (writers.length) return { round: next + 1, phases: writersAmong(turn.team, writers), turn: events };
  }
  return { phases: writersAmong(turn.team, []), turn: events };
}
