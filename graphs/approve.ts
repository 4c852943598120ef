import { AIMessage } from "@langchain/core/messages";
import { z } from "zod";
import type { Action } from "../contracts/action.ts";
import { findAction } from "../contracts/action-answered.ts";
import { actionOutcome, actionState } from "../contracts/action-words.ts";
import { applyTurnEvent } from "../contracts/apply-event.ts";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import type { TurnEvent } from "../contracts/event.ts";
import { isWaiting } from "../contracts/is-waiting.ts";
import { roleTitle } from "../contracts/labels.ts";
import { phrase } from "../contracts/language.ts";
import { answerUnstored } from "./run-action.ts";
import { type Config, contextOf, emit, hasOwnContext, now, type Setup, type State, type Update } from "./state.ts";
import { waitFor } from "./wait-for.ts";

const Word = z.enum(["approve", "reject"]);
const Answer = z.strictObject({ approve: z.union([z.boolean(), z.array(z.string())]), by: z.string().optional() });
/** What the buttons of Agent Chat UI send: one decision for each action, in order. */
const Pressed = z.object({ decisions: z.array(z.object({ type: Word })) });

const HOW = 'Resume with "approve" or "reject" for all, or with {"approve": [the ids to run]}.';
const NEEDS_CONTEXT =
  "Nothing was run. These calls were proposed in a run that had a context, and this one has none. Resume with that context.";

const QUESTION = phrase({
  en: `Shall these calls run? ${HOW}`,
  ja: 'これらの操作を実行しますか。すべてに答える場合は "approve" か "reject"、一部だけ実行する場合は {"approve": [実行するID]} で再開してください。',
  ko: '이 작업을 실행할까요? 전체에 답하려면 "approve" 또는 "reject", 일부만 실행하려면 {"approve": [실행할 ID]} 값으로 재개하세요.',
});
const PROPOSED_BY = phrase<string>({
  en: (role) => `Proposed by ${role}.`,
  ja: (role) => `${role}からの提案です。`,
  ko: (role) => `${role}의 제안입니다.`,
});

/** Waits for a person to answer the turn's actions, and runs those that are approved, one after another. */
export async function approve({ team, models }: Setup, state: State, config: Config): Promise<Update> {
  const { turn, earlier, attachments } = state;
  const actions = turn.actions.filter(isWaiting);
  const request = {
    question: QUESTION(turn.language),
    actions,
    answer: turn.answer,
    action_requests: actions.map(({ agent, tool, args }) => ({
      name: tool,
      args,
      description: PROPOSED_BY(turn.language, roleTitle(turn, agent)),
    })),
    review_configs: [...new Set(actions.map(({ tool }) => tool))].map((tool) => ({
      action_name: tool,
      allowed_decisions: Word.options,
    })),
  };
  const shapes = [{ enum: Word.options }, z.toJSONSchema(Answer)];
  function read(value: unknown) {
    const answer = readAnswer(value, actions);
    // Without the context that the calls were proposed under, a tool might write to the wrong customer's account.
    if (answer.approved.length && state.hadOwnContext && !hasOwnContext(config))
      throw new PlenumError("bad_request", NEEDS_CONTEXT);
    return answer;
  }
  const { approved, by = "local" } = waitFor(request, read, shapes);

  const earlierRequests = earlier.map(({ request }) => request);
  const context = contextOf(state, config);
  const run = { team, models, turn, earlierRequests, attachments, context, config, signal: config.signal };
  const events: TurnEvent[] = [];
  for (const action of actions) {
    // A throw would lose the outcomes of the actions before this one.
    const outcome = await answerUnstored(run, action, { approve: approved.includes(action), by }).catch(
      (error): TurnEvent[] => [
        { type: "action.finished", action: action.id, result: [], error: messageOf(error), at: now() },
      ],
    );
    events.push(...outcome.map((event) => emit(config, event)));
  }
  const told = events
    .reduce(applyTurnEvent, turn)
    .actions.flatMap((action) => [actionState(action, turn), ...actionOutcome(action)]);
  return { turn: events, messages: [new AIMessage(told.join("\n\n"))] };
}

function readAnswer(value: unknown, actions: Action[]): { approved: Action[]; by?: string } {
  const pressed = Pressed.safeParse(value).data?.decisions;
  if (pressed?.length === actions.length)
    return { approved: actions.filter((_, at) => pressed[at]?.type === "approve") };
  const word = Word.safeParse(value).data;
  const given = word ? word === "approve" : value;
  const answer = Answer.safeParse(typeof given === "boolean" ? { approve: given } : given).data;
  if (!answer) throw new PlenumError("bad_request", `That is no answer to the proposed calls. ${HOW}`);
  const { approve, by } = answer;
  return {
    approved: Array.isArray(approve) ? approve.map((id) => findAction(actions, id)) : approve ? actions : [],
    by,
  };
}
