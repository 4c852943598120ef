import { AIMessage } from "@langchain/core/messages";
import { z } from "zod";
import { decisionMade } from "../contracts/decision.ts";
import { labelFor } from "../contracts/labels.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { verdictsOf } from "../contracts/team.ts";
import { TURN_WORDS, verdictChoices } from "../contracts/turn-words.ts";
import { type Config, emit, type State, type Update } from "./state.ts";
import { waitFor } from "./wait-for.ts";

const ACTION = "decide";

/** Agent Chat UI's form gives every field as text, and an empty one for an amount that was left out. */
const Amount = z.preprocess(
  (value) => (typeof value === "string" ? (value.trim() ? Number(value.replaceAll(",", "")) : undefined) : value),
  z.number().min(0).optional(),
);
const Answer = z.object({
  verdict: z.string().trim(),
  amount: Amount,
  note: z.string().optional(),
  by: z.string().default("local"),
});

/** What the buttons of Agent Chat UI send. */
const Pressed = z.object({
  decisions: z.tuple([
    z.discriminatedUnion("type", [
      z.object({ type: z.literal("approve") }),
      z.object({ type: z.literal("edit"), edited_action: z.object({ args: z.unknown() }) }),
      z.object({ type: z.literal("reject"), message: z.string().optional() }),
    ]),
  ]),
});

/**
 * Waits for a person. The resume value is a verdict such as `"pay"`, an object such as `{ verdict, note }`, or a button
 * of Agent Chat UI, whose Approve takes the recommended stance.
 */
export function decide({ turn }: State, config: Config): Update {
  const verdicts = verdictsOf(turn.team);
  const proposed = turn.team.stances.length ? turn.recommendation?.stance : "approve";
  const question = TURN_WORDS.askDecision(turn.language, verdictChoices(turn));
  // The Reject button can stand for only one verdict. If the team has more than two, the person uses Edit instead.
  const rejection = verdicts.length === 2 && proposed ? verdicts.find((verdict) => verdict !== proposed) : undefined;
  const request = {
    question,
    verdicts,
    answer: turn.answer,
    action_requests: [{ name: ACTION, description: question, args: { verdict: proposed ?? "", amount: "", note: "" } }],
    review_configs: [
      {
        action_name: ACTION,
        allowed_decisions: [...(proposed ? ["approve"] : []), "edit", ...(rejection ? ["reject"] : [])],
      },
    ],
  };

  const answerIn = (value: unknown): unknown => {
    const [pressed] = Pressed.safeParse(value).data?.decisions ?? [];
    if (pressed?.type === "edit") return pressed.edited_action.args;
    if (pressed)
      return pressed.type === "approve" ? { verdict: proposed } : { verdict: rejection, note: pressed.message };
    return typeof value === "string" ? { verdict: value } : value;
  };
  const eventFor = (value: unknown) =>
    decisionMade(turn, parseWith(Answer, answerIn(value), "bad_request", "The decision"));
  const shapes = [{ enum: verdicts }, { type: "object", properties: { verdict: { enum: verdicts } } }];
  const event = emit(config, waitFor(request, eventFor, shapes));
  return {
    turn: [event],
    messages: [new AIMessage(TURN_WORDS.decided(turn.language, labelFor(turn, event.decision.verdict)))],
  };
}
