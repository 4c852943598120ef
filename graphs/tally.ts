import { critiquesOf } from "./review-rules.ts";
import { type Config, emit, plannedIn, type State, type Update } from "./state.ts";

/** Closes a critique pass once all its tasks are in. After the last round's revisions there is no pass to close. */
export function tally({ turn, round }: State, config: Config): Update {
  if (!turn.tasks.some((task) => task.kind === "critique" && task.round === round)) return {};
  const critiques = critiquesOf(turn).filter((critique) => critique.round === round);
  const finished = { type: "round.finished", round, critiques } as const;
  if (round > (plannedIn(config)?.turn.roundsFinished ?? 0)) emit(config, finished);
  return { round: round + 1, turn: [finished] };
}
