import { text } from "node:stream/consumers";
import { ChatOpenAICompletions, type OpenAIClient } from "@langchain/openai";
import { createParser } from "eventsource-parser";
import type { Address } from "./address.ts";
import { Fault, faultOfReply } from "./fault.ts";
import { isRecord, parseJson } from "./find-json.ts";
import { sendRequest } from "./send-request.ts";

/** Yields the chunks of each network read together. A keep-alive is an empty batch. */
export type OpenStream = (body: object, signal: AbortSignal) => Promise<AsyncIterable<unknown>>;

const MAX_UNFRAMED_CHARACTERS = 8_000_000;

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
  if (status >= 300) throw faultOfReply(status, await text(response), response.headers);

  const chunks: string[] = [];
  const batch = () => {
    const json = address.hideKey(chunks.splice(0).join(","));
    return Buffer.from(`data: [${json.replace(/[\r\n]/g, " ")}]\n\n`);
  };
  const addError = (words: string) => chunks.push(JSON.stringify({ error: parseJson(words) ?? words }));
  const parser = createParser({
    onEvent({ event, data }) {
      if (event === "error") addError(data);
      else if (/^\s*\[?\s*\{/.test(data)) chunks.push(data);
    },
    // Older llama.cpp sends an error as a field of its own.
    onError: ({ field, value }) => field === "error" && addError(value ?? ""),
  });
  let whole: string | null = "";
  let unframed = 0;
  for await (const piece of response.setEncoding("utf8")) {
    parser.feed(piece);
    unframed = chunks.length ? 0 : unframed + piece.length;
    if (unframed > MAX_UNFRAMED_CHARACTERS) throw new Fault("broken", "its reply is not a stream of chunks");
    whole = whole === null || chunks.length ? null : whole + piece;
    yield batch();
  }
  parser.feed("\n\n");
  if (whole && !chunks.length && !/^\s*(data|event)?:/.test(whole)) {
    const value = parseJson(whole);
    if (!isRecord(value) || !value.choices) throw faultOfReply(status, whole);
    chunks.push(whole);
  }
  yield batch();
}
