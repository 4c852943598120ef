import type { IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import { ChatOpenAICompletions, type OpenAIClient } from "@langchain/openai";
import { createParser } from "eventsource-parser";
import type { Address } from "./address.ts";
import { Fault } from "./fault.ts";
import { isRecord, parseJson } from "./find-json.ts";
import { faultOfReply } from "./read-fault.ts";
import { sendRequest } from "./send-request.ts";

/** Yields the chunks of each network read together. A keep-alive is an empty batch. */
export type OpenStream = (body: object, signal: AbortSignal) => Promise<AsyncIterable<unknown>>;

const MAX_UNFRAMED_BYTES = 8_000_000;
const ERROR_BODY_IDLE_MS = 2000;

/**
 * `completionWithRetry` is the call beneath `stream`. `stream` loses what a call is judged by (a finish reason with no
 * delta, reasoning, a call's extra fields), and reports tokens to any LangGraph run or tracer around it.
 */
export function streamOpener(address: Address): OpenStream {
  const chat = new ChatOpenAICompletions({
    // The client would otherwise take a key from the environment. Only the address's own headers are sent.
    apiKey: "unused",
    maxRetries: 0,
    configuration: {
      baseURL: address.baseUrl,
      logLevel: "off",
      fetch: async (url, init) => new Response(reframe(address, String(url), init)),
    },
  });
  return (body, signal) =>
    chat.completionWithRetry({ stream: true } as OpenAIClient.Chat.ChatCompletionCreateParamsStreaming, {
      body,
      signal,
    });
}

/**
 * Gives the client only what it can read. It throws on a ping, reads a reply that is not a stream as an empty one,
 * drops an error body of an unusual shape, and copies its whole buffer for each event.
 */
async function* reframe(address: Address, url: string, init?: RequestInit): AsyncGenerator<Uint8Array> {
  const response = await sendRequest(address, url, { body: String(init?.body), signal: init?.signal ?? undefined });
  const status = response.statusCode ?? 500;
  if (status >= 300) throw faultOfReply(status, await errorBodyOf(response), response.headers);

  const chunks: string[] = [];
  const batch = () => {
    const json = address.hideKey(chunks.splice(0).join(","));
    return Buffer.from(`data: [${json.replace(/[\r\n]/g, " ")}]\n\n`);
  };
  /** What is not in an event: a reply that is no stream, or an error that breaks into one. */
  let stray = "";
  const parser = createParser({
    onEvent({ event, data }) {
      if (event === "error") chunks.push(asError(data));
      else if (/^\s*\[?\s*\{/.test(data)) chunks.push(data);
    },
    onError({ field, value = "", line = "" }) {
      // Older llama.cpp sends an error as a field of its own.
      if (field === "error") chunks.push(asError(value));
      else stray += `${line}\n`;
    },
  });
  const decoder = new TextDecoder();
  let [framed, unframed] = [false, 0];
  for await (const piece of response) {
    parser.feed(decoder.decode(piece, { stream: true }));
    framed ||= chunks.length > 0;
    unframed = chunks.length ? 0 : unframed + piece.length;
    if (unframed > MAX_UNFRAMED_BYTES) throw new Fault("broken", "its reply is not a stream of chunks");
    yield batch();
  }
  parser.feed("\n\n");
  const whole = parseJson(stray);
  if (isRecord(whole) && whole.choices) chunks.push(stray);
  else if (stray.trim()) {
    yield batch();
    throw faultOfReply(status, framed ? asError(stray) : stray);
  }
  yield batch();
}

const asError = (words: string) => JSON.stringify({ error: parseJson(words) ?? words });

/** As much as comes: the status stands even if its body hangs or breaks off. */
async function errorBodyOf(response: IncomingMessage): Promise<string> {
  let body = "";
  response.setTimeout(ERROR_BODY_IDLE_MS, () => response.destroy());
  response.setEncoding("utf8").on("data", (piece) => {
    body += piece;
    if (body.length > MAX_UNFRAMED_BYTES) response.destroy();
  });
  await finished(response).catch(() => {});
  return body;
}
