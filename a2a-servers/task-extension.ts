import { z } from "zod";
import { Document } from "../contracts/document.ts";
import { TaskInput, ToolResult } from "../contracts/task.ts";

/**
 * A card with this extension takes a supervisor's tasks as data. The message has one data part, a `TaskMessage`. Text
 * streams as the answer artifact, other `TaskProgress` as data parts of status messages, and the `TaskOutput` is an
 * artifact of its own. The supervisor's case keeps the result, so the A2A task lasts only as long as its stream.
 */
export const TASK_EXTENSION = "urn:plenum:task:1";

export const TaskMessage = z.object({
  plenumTask: TaskInput,
  /** What a specialist in another process needs to know about the task's case and team. */
  setting: z
    .object({
      /** A key that identifies the turn. */
      key: z.string(),
      /** The name of the supervisor's team, whose facts the task holds. */
      team: z.string().optional(),
      stances: z.array(z.string()),
      attachments: z.array(Document),
      /** What this specialist's tools have returned in the turn so far. */
      toolResults: z.array(ToolResult).optional(),
    })
    .optional(),
});
export type TaskMessage = z.infer<typeof TaskMessage>;
