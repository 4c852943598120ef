import { PlenumError } from "../contracts/errors.ts";
import type { TaskInput } from "../contracts/task.ts";
import { recall, restoreInput } from "../graphs/recall.ts";
import { chatTurns } from "./chat-turns.ts";
import { findRow, readSetup } from "./store/case-rows.ts";
import type { Db } from "./store/database.ts";
import { readCase } from "./store/event-log.ts";

/** All that a task was sent, with what its record omits. */
export async function readInput(db: Db, id: string, taskId: string): Promise<TaskInput> {
  const row = await findRow(db, id);
  const { turns } = await readCase(db, row);
  for (const [index, turn] of turns.entries()) {
    const task = turn.tasks.find((each) => each.id === taskId);
    if (!task) continue;
    const earlier = [...chatTurns(await readSetup(db, row), turn), ...turns.slice(0, index)];
    return restoreInput(task.input, earlier.map(recall), task.agent);
  }
  throw new PlenumError("not_found", `Case ${id} has no task with that id. Its turns list their tasks.`);
}
