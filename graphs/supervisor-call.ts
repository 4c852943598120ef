import { addUsage, NO_USAGE, type Usage } from "../contracts/usage.ts";
import type { Config } from "./state.ts";

/** The shared fields of one of the supervisor's own model calls, and what it has used so far. */
export function supervisorCall({ signal }: Config) {
  let usage = NO_USAGE;
  const onUsage = (more: Usage) => {
    usage = addUsage(usage, more);
  };
  return { call: { caller: "supervisor", signal, onUsage }, used: () => usage };
}
