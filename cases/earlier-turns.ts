import { startTurn } from "../contracts/apply-event.ts";
import type { Case, Turn } from "../contracts/case.ts";
import type { CaseSetup } from "../contracts/case-export.ts";
import { PlenumError } from "../contracts/errors.ts";
import type { TaskInput } from "../contracts/task.ts";
import { opinionsIn } from "../graphs/compose-answer.ts";
import { recall, restoreInput } from "../graphs/recall.ts";
import { readSetup } from "./store/case-rows.ts";
import type { CaseRow, Db } from "./store/database.ts";
import { readCase } from "./store/event-log.ts";

/** Returns the turns that came before this one, oldest first, including those of the chat that opened the case. */
export const earlierTurns = ({ turns }: Case, setup: CaseSetup, turn: Turn): Turn[] => [
  ...chatTurns(setup, turn),
  ...turns.slice(0, turns.indexOf(turn)),
];

/** Returns all that a task was sent, including the older memory that its stored record leaves out. */
export async function readInput(db: Db, row: CaseRow, taskId: string): Promise<TaskInput> {
  const current = await readCase(db, row);
  for (const turn of current.turns) {
    const task = turn.tasks.find((each) => each.id === taskId);
    if (!task) continue;
    const earlier = earlierTurns(current, await readSetup(db, row), turn);
    return restoreInput(task.input, earlier.map(recall), task.agent);
  }
  throw new PlenumError("not_found", `Case ${row.id} has no task with that id. Its turns list their tasks.`);
}

/**
 * A chat client sends its history with the request that opens a case. This turns that history into turns of the same
 * team.
 */
function chatTurns({ chat = [] }: CaseSetup, turn: Turn): Turn[] {
  const blank = startTurn({ ...turn, type: "turn.started", at: turn.startedAt, attachments: [] });
  return chat.map(({ request, answer }) => ({ ...blank, request, opinions: opinionsIn(answer, turn) }));
}
