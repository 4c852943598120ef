import { findAction } from "../contracts/action-answered.ts";
import { applyTurnEvent } from "../contracts/apply-event.ts";
import type { Turn } from "../contracts/case.ts";
import { ActionRequest } from "../contracts/case-requests.ts";
import { parseWith } from "../contracts/parse-with.ts";
import type { Team } from "../team-files/team.ts";
import { type AskOptions, prepare } from "./ask.ts";

export interface AnswerOptions
  extends ActionRequest,
    Pick<AskOptions, "models" | "earlier" | "attach" | "encoding" | "context" | "caller" | "signal"> {
  /** Who answers. Default: "local". */
  by?: string;
}

/**
 * Approves or rejects one of the `actions` of a turn from `ask`, and gives the turn with the outcome. A turn does not
 * keep its `context` or its files, so pass them again for the tool. If the tool fails, the action has an `error`.
 */
export async function answerAction<Asked extends Turn>(
  team: Team | string,
  turn: Asked,
  id: string,
  { approve, attempts, by = "local", ...options }: AnswerOptions,
): Promise<Asked> {
  const answer = { ...parseWith(ActionRequest, { approve, attempts }, "bad_request", "The answer"), by };
  const action = findAction(turn.actions, id);
  const { earlier = [], ...run } = await prepare(team, turn.request, options);
  const { answerUnstored } = await import("./run-action.ts");
  const earlierRequests = earlier.map(({ request }) => request);
  const events = await answerUnstored({ ...run, turn, earlierRequests }, action, answer);
  return events.reduce<Turn>(applyTurnEvent, turn) as Asked;
}
