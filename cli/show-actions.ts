import type { Action } from "../contracts/action.ts";
import type { Case } from "../contracts/case.ts";
import { inertJson } from "../contracts/inert-json.ts";
import { isWaiting } from "../contracts/is-waiting.ts";

/** Each action that waits, with all of its arguments and the command that runs it. */
export const waitingLines = ({ id, turns }: Case): string[] =>
  turns
    .flatMap(({ actions }) => actions.filter(isWaiting))
    .flatMap((action) => [
      `Awaiting approval: ${action.tool} ${inertJson(action.args)}`,
      `  plenum cases <approve|reject> ${id} ${action.id}`,
    ]);

export function showOutcome({ tool, status, running, result = [] }: Action): string {
  if (status === "rejected") return `${tool} is rejected, and has not run.`;
  return running ? `${tool} is running.` : [`${tool} is done.`, ...result.map(({ text }) => text)].join("\n");
}
