import { actionState } from "../contracts/action-words.ts";
import type { Case } from "../contracts/case.ts";
import { inertJson } from "../contracts/inert-json.ts";
import { isWaiting } from "../contracts/is-waiting.ts";

/** Each action that waits, with all of its arguments and the command that runs it. */
export const waitingLines = ({ id, turns }: Case): string[] =>
  turns.flatMap((turn) =>
    turn.actions
      .filter(isWaiting)
      .flatMap((action) => [
        actionState(action, turn),
        `  ${inertJson(action.args)}`,
        `  plenum cases <approve|reject> ${id} ${action.id}`,
      ]),
  );
