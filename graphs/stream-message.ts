// Sends the answer to LangGraph's `messages` stream as it is written. That stream is what Studio's chat shows.
import { randomUUID } from "node:crypto";
import { AIMessage, AIMessageChunk } from "@langchain/core/messages";
import { pushMessage } from "@langchain/langgraph";
import { applyTurnEvent } from "../contracts/apply-event.ts";
import type { Turn } from "../contracts/case.ts";
import type { TurnEvent } from "../contracts/event.ts";
import { type Config, emit } from "./state.ts";
import { followAnswer } from "./stream-answer.ts";

interface Streaming {
  /** A node's own state lacks what the nodes beside it have written, so this copy gets the events of them all. */
  turn: Turn;
  nextPiece: ReturnType<typeof followAnswer>;
  messageId: string;
}

/** A checkpoint cannot hold a function, so this is kept outside the state. Its key, `turn.options`, lasts as long as the run. */
const streams = new WeakMap<object, Streaming>();

function isStreamingMessages({ callbacks = [] }: Config): boolean {
  const handlers = Array.isArray(callbacks) ? callbacks : callbacks.handlers;
  return handlers.some((handler) => "name" in handler && handler.name === "StreamMessagesHandler");
}

/** Gives a node's `emit`, which also sends whatever an event adds to the answer. */
export function emitterFor(turn: Turn, config: Config) {
  const stream = isStreamingMessages(config)
    ? (streams.get(turn.options) ?? { turn, nextPiece: followAnswer(), messageId: randomUUID() })
    : null;
  if (stream) streams.set(turn.options, stream);
  return <Event extends TurnEvent>(event: Event): Event => {
    if (stream) pushAnswer(stream, event, config);
    return emit(config, event);
  };
}

function pushAnswer(stream: Streaming, event: TurnEvent, config: Config): void {
  stream.turn = applyTurnEvent(stream.turn, event);
  const piece = stream.nextPiece(stream.turn, event);
  // Whichever node sends a piece, the message that it belongs to is the summarize node's.
  const metadata = { ...config.metadata, langgraph_node: "summarize", answer: true };
  const push = (content: string) =>
    pushMessage(new AIMessageChunk({ id: stream.messageId, content }), { ...config, metadata, stateKey: null });
  if (piece?.withdrawal) {
    push(piece.withdrawal);
    stream.messageId = randomUUID();
  }
  if (piece?.text) push(piece.text);
}

/** The answer for the graph's state. It has the id of the streamed pieces, so LangGraph does not stream it again. */
export const answerMessage = ({ options }: Turn, answer: string) =>
  new AIMessage({ id: streams.get(options)?.messageId, content: answer });
