import type { TeamSnapshot } from "../contracts/team.ts";
import { authorsToRevise, critiquesOf, reviewersDue } from "./review-rules.ts";
import { type Config, emit, type Phases, type State, type Update } from "./state.ts";

/** Sets every specialist's phase for the next step: `writers` write, and the others review. */
export const writersAmong = ({ specialists }: TeamSnapshot, writers: string[]): Phases =>
  Object.fromEntries(specialists.map(({ name }) => [name, writers.includes(name) ? "write" : "review"]));

/**
 * Closes a round of critiques once all its tasks have finished, and picks who goes on: each author that drew an
 * objection. On a retry, it also picks an author whose revision is already written but has not been reviewed.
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
