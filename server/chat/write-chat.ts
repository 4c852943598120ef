import type { Logger } from "pino";
import { frameOf } from "../../a2a-servers/event-stream.ts";
import type { StoredEvent } from "../../cases/cases.ts";
import { applyCaseEvent } from "../../contracts/apply-event.ts";
import type { Case } from "../../contracts/case.ts";
import { type ErrorCode, type Failure, PlenumError, statusOf } from "../../contracts/errors.ts";
import { failureText } from "../../contracts/notices/notice.ts";
import { NO_USAGE, type Usage } from "../../contracts/usage.ts";
import { canStream, streamsOpinions } from "../../graphs/compose-answer.ts";
import { followAnswer } from "../../graphs/stream-answer.ts";
import { plain } from "../../model/plain.ts";
import { reportError } from "../log.ts";
import type { ChatCompletion, ChatRequest } from "./chat-schemas.ts";
import { createNarrator } from "./narrator.ts";

/** A failure with the keys that OpenAI's clients read. */
export const toChatError = (failure: Failure) => ({
  ...failure,
  message: plain(failure.message),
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

/** The answer and its usage. Throws if the turn failed or has not finished. */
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

/** The reply to a front end's request for a title or tags. It is an empty JSON object, and no case is opened. */
export function emptyReply(request: ChatRequest): { completion: ChatCompletion; chunks: string[] } {
  const head = headOf({ id: "none", team: request.model, createdAt: new Date().toISOString() });
  const outcome = { content: "{}", usage: usageOf(NO_USAGE) };
  const chunks = [firstChunk(head), deltaOf(head, { content: "{}" }), lastChunks(head, outcome.usage, request)];
  return { completion: completionOf(head, outcome), chunks };
}

const chunkOf = (head: Head, rest: object) => frameOf({ ...head, object: "chat.completion.chunk", ...rest });
const deltaOf = (head: Head, delta: object, finish_reason: "stop" | null = null) =>
  chunkOf(head, { choices: [{ index: 0, delta, finish_reason }] });
const firstChunk = (head: Head) => deltaOf(head, { role: "assistant", content: "" });

function lastChunks(head: Head, usage: Outcome["usage"], { stream_options }: ChatRequest): string {
  const counts = stream_options?.include_usage ? chunkOf(head, { choices: [], usage }) : "";
  return `${deltaOf(head, {}, "stop")}${counts}data: [DONE]\n\n`;
}

/** The answer streams as content. If it has to wait for the specialists, their work is shown as reasoning meanwhile. */
export async function* streamChunks(
  opened: Case,
  events: AsyncIterable<StoredEvent>,
  request: ChatRequest,
  log: Logger,
): AsyncIterable<string> {
  const head = headOf(opened);
  const narrate = createNarrator();
  const nextPiece = followAnswer();
  // A call that repeats an Idempotency-Key may find its answer ready, and need not see how it was written.
  const ready = opened.turns[0]?.finishedAt ? opened.turns[0] : undefined;
  let current: Case = { ...opened, turns: [] };
  yield firstChunk(head);
  try {
    for await (const { event } of events) {
      current = applyCaseEvent(current, event);
      const turn = ready ?? current.turns[0];
      if (!turn || turn.error) continue;
      const isInAnswer = ready || streamsOpinions(turn) || (canStream(turn) && event.type.startsWith("summary."));
      const progress = isInAnswer ? "" : narrate(event);
      if (progress) yield deltaOf(head, { reasoning_content: progress });
      const piece = nextPiece(turn, event);
      if (piece) yield deltaOf(head, { content: piece.withdrawal + piece.text });
    }
    yield lastChunks(head, outcomeOf(current).usage, request);
  } catch (error) {
    yield frameOf({ error: toChatError(reportError(error, log)) });
  }
}
