// Apart from the schemas, so that the console can use this without bundling zod.
import type { Action } from "./action.ts";

/** Whether an action still waits for a person to approve or reject it. */
export const isWaiting = ({ status, running }: Action) => status === "proposed" && !running;
