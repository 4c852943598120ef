import { PlenumError } from "../contracts/errors.ts";
import type { TaskInput } from "../contracts/task.ts";
import { recall, recallRequest, restoreInput } from "../graphs/recall.ts";
import { findRow, readSetup } from "./store/case-rows.ts";
import type { Db } from "./store/database.ts";
import { readCase } from "./store/event-log.ts";

/** All that a task was sent, with what its record omits. */
export async function readInput(db: Db, id: string, taskId: string): Promise<TaskInput> {
  const row = await findRow(db, id);
  const { turns } = await readCase(db, row);
  const { earlierRequests = [] } = await readSetup(db, row);
  const earlier = earlierRequests.map(recallRequest);
  for (const turn of turns) {
    const task = turn.tasks.find((each) => each.id === taskId);
    if (task) return restoreInput(task.input, earlier, task.agent);
    earlier.push(recall(turn));
  }
  throw new PlenumError("not_found", `Case ${id} has no task with that id. Its turns list their tasks.`);
}
