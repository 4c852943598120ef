import { actionState } from "../contracts/action-words.ts";
import type { Case } from "../contracts/case.ts";
import { inertJson } from "../contracts/inert-json.ts";
import { isWaiting } from "../contracts/is-waiting.ts";

/** Lists each action that waits for approval, with all of its arguments and the command that answers it. */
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
