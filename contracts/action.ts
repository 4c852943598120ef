import { z } from "zod";
import { Finding } from "./opinion.ts";

/** A call of a tool that writes. A specialist proposes it, and it runs only once a person approves. */
export const Action = z.object({
  /** The id is unique within a case. The tool gets it as `task.key`. */
  id: z.string(),
  agent: z.string(),
  tool: z.string(),
  args: z.unknown(),
  /** The status stays `proposed` while an approved call is `running`. */
  status: z.enum(["proposed", "done", "failed", "rejected"]),
  running: z.boolean().optional(),
  /** Who approved or rejected it, and when. */
  by: z.string().optional(),
  at: z.string().optional(),
  /** How many times it has been approved. Only a failed action can be approved again. */
  attempts: z.int().optional(),
  result: z.array(Finding).optional(),
  error: z.string().optional(),
  /**
   * Set when a later turn proposed the same call again, to the id of that action. This one then has the status
   * `rejected`, although no person rejected it.
   */
  replacedBy: z.string().optional(),
});
export type Action = z.infer<typeof Action>;
