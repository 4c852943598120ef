import type { Logger } from "pino";
import { frameOf } from "../../a2a-servers/event-stream.ts";
import type { StoredEvent } from "../../cases/cases.ts";
import { applyCaseEvent } from "../../contracts/apply-event.ts";
import type { Case } from "../../contracts/case.ts";
import { type ErrorCode, type Failure, PlenumError, statusOf } from "../../contracts/errors.ts";
import { reportError } from "../report-error.ts";
import type { ChatCompletion, ChatRequest } from "./chat-schemas.ts";
import { createNarrator } from "./narrator.ts";

/** A failure with the keys that OpenAI's clients read. */
export const toChatError = (failure: Failure) => ({
  ...failure,
  type: statusOf(failure.code).http < 500 ? "invalid_request_error" : "server_error",
  param: null,
});

const headOf = ({ id, team, createdAt }: Case) => ({
  id: `chatcmpl-${id}`,
  created: Math.floor(Date.parse(createdAt) / 1000),
  model: team,
});

/** Throws the turn's failure. */
function outcomeOf({ id, turns: [turn] }: Case) {
  if (!turn?.finishedAt) {
    throw new PlenumError("no_answer", `Case ${id} has no answer yet: it was deleted, or the server is stopping.`);
  }
  if (turn.error) throw new PlenumError(turn.error.code as ErrorCode, turn.error.message);
  const { inputTokens, outputTokens } = turn.usage;
  const usage = {
    prompt_tokens: inputTokens,
    completion_tokens: outputTokens,
    total_tokens: inputTokens + outputTokens,
  };
  return { content: turn.answer, usage };
}

export function toCompletion(settled: Case): ChatCompletion {
  const { content, usage } = outcomeOf(settled);
  const message = { role: "assistant", content, refusal: null } as const;
  const choices = [{ index: 0, message, logprobs: null, finish_reason: "stop" } as const];
  return { ...headOf(settled), object: "chat.completion", choices, usage };
}

/** Progress may still be withdrawn or revised, so it goes out as reasoning. Only the turn's answer is content. */
export async function* streamChunks(
  opened: Case,
  events: AsyncIterable<StoredEvent>,
  { stream_options }: ChatRequest,
  log: Logger,
): AsyncIterable<string> {
  const head = { ...headOf(opened), object: "chat.completion.chunk" };
  const chunk = (delta: object, finish_reason: "stop" | null = null) =>
    frameOf({ ...head, choices: [{ index: 0, delta, finish_reason }] });
  const narrate = createNarrator();
  let current: Case = { ...opened, turns: [] };
  yield chunk({ role: "assistant", content: "" });
  try {
    for await (const { event } of events) {
      current = applyCaseEvent(current, event);
      const progress = narrate(event);
      if (progress) yield chunk({ reasoning_content: progress });
    }
    const { content, usage } = outcomeOf(current);
    const counts = stream_options?.include_usage ? frameOf({ ...head, choices: [], usage }) : "";
    yield `${chunk({ content })}${chunk({}, "stop")}${counts}data: [DONE]\n\n`;
  } catch (error) {
    yield frameOf({ error: toChatError(reportError(error, log)) });
  }
}
