// This is kept apart from the schemas, so that the console can import it without bundling zod.
import type { Action } from "./action.ts";

/** Whether an action still waits for a person to approve or reject it. */
export const isWaiting = ({ status, running }: Action) => status === "proposed" && !running;
