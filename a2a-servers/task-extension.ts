import { z } from "zod";
import { Document } from "../contracts/document.ts";
import { TaskInput } from "../contracts/task.ts";

/**
 * A card with this extension takes a supervisor's tasks as data. The message has one data part, an `Order`. Text
 * streams as the answer artifact, other `TaskProgress` as data parts of status messages, and the `TaskOutput` is an
 * artifact of its own. The supervisor's case keeps the result, so the A2A task lasts only as long as its stream.
 */
export const TASK_EXTENSION = "urn:plenum:task:1";

export const Order = z.object({
  plenumTask: TaskInput,
  /** What a host in another process does not know of the task's case and team. */
  setting: z.object({ key: z.string(), stances: z.array(z.string()), attachments: z.array(Document) }).optional(),
});
export type Order = z.infer<typeof Order>;
