import type { Logger } from "pino";
import { frameOf } from "../../a2a-servers/event-stream.ts";
import type { StoredEvent } from "../../cases/cases.ts";
import { applyCaseEvent } from "../../contracts/apply-event.ts";
import type { Case } from "../../contracts/case.ts";
import { type ErrorCode, type Failure, PlenumError, statusOf } from "../../contracts/errors.ts";
import { failureText } from "../../contracts/notices/notice.ts";
import { NO_USAGE, type Usage } from "../../contracts/usage.ts";
import { reportError } from "../log.ts";
import type { ChatCompletion, ChatRequest } from "./chat-schemas.ts";
import { createNarrator } from "./narrator.ts";

/** A failure with the keys that OpenAI's clients read. */
export const toChatError = (failure: Failure) => ({
  ...failure,
  type: statusOf(failure.code).http < 500 ? "invalid_request_error" : "server_error",
  param: null,
});

const headOf = ({ id, team, createdAt }: Pick<Case, "id" | "team" | "createdAt">) => ({
  id: `chatcmpl-${id}`,
  created: Math.floor(Date.parse(createdAt) / 1000),
  model: team,
});

type Head = ReturnType<typeof headOf>;

interface Outcome {
  content: string;
  usage: ChatCompletion["usage"];
}

const usageOf = ({ inputTokens, outputTokens, cachedTokens }: Usage): Outcome["usage"] => ({
  prompt_tokens: inputTokens,
  completion_tokens: outputTokens,
  total_tokens: inputTokens + outputTokens,
  ...(cachedTokens !== undefined && { prompt_tokens_details: { cached_tokens: cachedTokens } }),
});

/** Throws the turn's failure. */
function outcomeOf({ id, turns: [turn] }: Case): Outcome {
  if (!turn?.finishedAt) {
    throw new PlenumError("no_answer", `Case ${id} has no answer yet: it was deleted, or the server is stopping.`);
  }
  if (turn.error) throw new PlenumError(turn.error.code as ErrorCode, failureText(turn.error, turn));
  return { content: turn.answer, usage: usageOf(turn.usage) };
}

function completionOf(head: Head, { content, usage }: Outcome): ChatCompletion {
  const message = { role: "assistant", content, refusal: null } as const;
  const choices = [{ index: 0, message, logprobs: null, finish_reason: "stop" } as const];
  return { ...head, object: "chat.completion", choices, usage };
}

export const toCompletion = (settled: Case) => completionOf(headOf(settled), outcomeOf(settled));

/** The reply to a front end's housekeeping, which is no case: an empty JSON object. */
export function emptyReply(request: ChatRequest): { completion: ChatCompletion; chunks: string[] } {
  const head = headOf({ id: "none", team: request.model, createdAt: new Date().toISOString() });
  const outcome = { content: "{}", usage: usageOf(NO_USAGE) };
  return { completion: completionOf(head, outcome), chunks: [firstChunk(head), lastChunks(head, outcome, request)] };
}

const chunkOf = (head: Head, rest: object) => frameOf({ ...head, object: "chat.completion.chunk", ...rest });
const deltaOf = (head: Head, delta: object, finish_reason: "stop" | null = null) =>
  chunkOf(head, { choices: [{ index: 0, delta, finish_reason }] });
const firstChunk = (head: Head) => deltaOf(head, { role: "assistant", content: "" });

function lastChunks(head: Head, { content, usage }: Outcome, { stream_options }: ChatRequest): string {
  const counts = stream_options?.include_usage ? chunkOf(head, { choices: [], usage }) : "";
  return `${deltaOf(head, { content })}${deltaOf(head, {}, "stop")}${counts}data: [DONE]\n\n`;
}

/** Progress may still be withdrawn or revised, so it goes out as reasoning. Only the turn's answer is content. */
export async function* streamChunks(
  opened: Case,
  events: AsyncIterable<StoredEvent>,
  request: ChatRequest,
  log: Logger,
): AsyncIterable<string> {
  const head = headOf(opened);
  const narrate = createNarrator();
  let current: Case = { ...opened, turns: [] };
  yield firstChunk(head);
  try {
    for await (const { event } of events) {
      current = applyCaseEvent(current, event);
      const progress = narrate(event);
      if (progress) yield deltaOf(head, { reasoning_content: progress });
    }
    yield lastChunks(head, outcomeOf(current), request);
  } catch (error) {
    yield frameOf({ error: toChatError(reportError(error, log)) });
  }
}
