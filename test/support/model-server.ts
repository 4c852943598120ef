// A local OpenAI-compatible server, which also speaks Anthropic's and Ollama's APIs. Unscripted, it answers any request sensibly.
import { EventEmitter, once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { OTHER_APIS } from "./model-apis.ts";

// biome-ignore lint/suspicious/noExplicitAny: tests read any part of a request
type Json = any;

export interface ChatRequest {
  body: Json;
  url: string;
  headers: IncomingHttpHeaders;
  /** The system message, and every message joined. */
  system: string;
  prompt: string;
  /** The JSON Schema that was asked for, if any. */
  schema: Json;
  /** The client hung up before the reply ended. */
  aborted: boolean;
}

export type Answer =
  /** Text, streamed word by word. */
  | string
  | { json: unknown }
  | { calls: { name: string; args?: unknown }[] }
  | { status: number; body?: unknown; headers?: Record<string, string> }
  /** Raw events: an object is sent as `data:`, a string as it is, and a number is a pause in milliseconds. */
  | { events: unknown[]; end?: "close" | "hang" | "drop" }
  /** The default answer. */
  | undefined;

type Responder = (request: ChatRequest) => Answer | Promise<Answer>;

export interface ModelServerOptions {
  /** One function for every request, or one step for each, after which the default answers. */
  answer?: Responder | (Answer | Responder)[];
  /** Before each reply. */
  delayMs?: number;
  models?: string[];
  /** Bodies of other replies than a chat's, by path, or functions that give them. */
  pages?: Record<string, unknown>;
}

export const DEFAULT_TEXT = "Here is what the evidence shows [e1].";

export const chunk = (delta: object, finish_reason: string | null = null) => ({
  object: "chat.completion.chunk",
  choices: [{ index: 0, delta, finish_reason }],
});

/** The events of a proper reply whose content comes in these pieces. */
export const textEvents = (pieces: string[], finish = "stop") => [
  ...pieces.map((content) => chunk({ content })),
  chunk({}, finish),
];

/** Arrays hold every value of an enum, so a route picks everyone. Otherwise an enum gives its first value. */
export function instanceOf(schema: Json): unknown {
  if ("const" in schema) return schema.const;
  if (schema.enum) return schema.enum[0];
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return instanceOf(options[0]);
  switch ([schema.type].flat()[0]) {
    case "object":
      return Object.fromEntries(Object.entries(schema.properties ?? {}).map(([key, of]) => [key, instanceOf(of)]));
    case "array":
      return (
        schema.items?.enum?.slice(0, schema.maxItems) ??
        Array.from({ length: schema.minItems ?? 1 }, () => instanceOf(schema.items ?? {}))
      );
    case "integer":
    case "number":
      return schema.minimum ?? 1;
    case "boolean":
      return true;
    case "null":
      return null;
    default:
      return "It follows from the evidence [e1].";
  }
}

function eventsOf(
  answer: string | { json: unknown } | { calls: { name: string; args?: unknown }[] },
  prompt: string,
  path: string,
) {
  const calls = typeof answer !== "string" && "calls" in answer ? answer.calls : [];
  const text = typeof answer === "string" ? answer : "json" in answer ? JSON.stringify(answer.json) : "";
  const words = calls.length ? [] : text.split(/(?= )/);
  const inputTokens = Math.ceil(Buffer.byteLength(prompt) / 4);
  if (OTHER_APIS[path]) return OTHER_APIS[path]({ words, calls, inputTokens });
  const usage = (completion_tokens: number) => ({
    choices: [],
    usage: { prompt_tokens: inputTokens, completion_tokens },
  });
  if (calls.length) {
    const tool_calls = calls.map(({ name, args = {} }, index) => ({
      index,
      id: `call_${index}`,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
    }));
    return [chunk({ tool_calls }), chunk({}, "tool_calls"), usage(10), "data: [DONE]\n\n"];
  }
  return [...textEvents(words), usage(words.length), "data: [DONE]\n\n"];
}

async function send(response: ServerResponse, answer: NonNullable<Answer>, prompt = "", path = "") {
  if (typeof answer !== "string" && "status" in answer) {
    const { status, body = { error: { message: `Scripted ${status}` } }, headers } = answer;
    const isText = typeof body === "string";
    response.writeHead(status, { "content-type": isText ? "text/html" : "application/json", ...headers });
    response.end(isText ? body : JSON.stringify(body));
    return;
  }
  const { events, end = "close" } =
    typeof answer !== "string" && "events" in answer ? answer : { events: eventsOf(answer, prompt, path) };
  response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  for (const event of events) {
    if (response.destroyed) return;
    if (typeof event === "number") await sleep(event);
    else response.write(typeof event === "string" ? event : `data: ${JSON.stringify(event)}\n\n`);
  }
  if (end === "close") response.end();
  if (end === "drop") response.write("", () => response.destroy());
}

export async function startModelServer(options: ModelServerOptions = {}) {
  const { models = ["test-model"], pages = {} } = options;
  const requests: ChatRequest[] = [];
  const changes = new EventEmitter().setMaxListeners(0);
  let held: Promise<void> | undefined;
  let inFlight = 0;

  const server = createServer(async (incoming, response) => {
    const url = incoming.url ?? "";
    const path = url.split("?")[0] ?? "";
    if (path !== "/v1/chat/completions" && !OTHER_APIS[path]) {
      const given = pages[path];
      const page =
        (typeof given === "function" ? given() : given) ??
        (path === "/v1/models" ? { data: models.map((id) => ({ id })) } : undefined);
      return send(response, page ? { status: 200, body: page } : { status: 404, body: { error: "Not found" } }, "");
    }
    const body: Json = await json(incoming).catch(() => undefined);
    if (!body) return;
    const messages: Json[] = body.messages ?? body.input;
    const request: ChatRequest = {
      body,
      url,
      headers: incoming.headers,
      system: messages[0].content,
      prompt: messages.map((message) => message.content ?? message.output).join("\n"),
      schema: body.response_format?.json_schema?.schema ?? body.text?.format?.schema ?? body.format,
      aborted: false,
    };
    const index = requests.push(request) - 1;
    api.peak = Math.max(api.peak, ++inFlight);
    response.on("close", () => {
      inFlight--;
      request.aborted = !response.writableEnded;
      changes.emit("change");
    });
    changes.emit("change");
    await held;
    if (api.delayMs) await sleep(api.delayMs);
    const step = Array.isArray(api.answer) ? api.answer[index] : api.answer;
    const answer = typeof step === "function" ? await step(request) : step;
    await send(
      response,
      answer ?? (request.schema ? { json: instanceOf(request.schema) } : DEFAULT_TEXT),
      request.prompt,
      path,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;

  const api = {
    url,
    /** For `configureModels`, or a child process. */
    env: { OPENAI_BASE_URL: url, OPENAI_MODEL: models[0] ?? "test-model" },
    requests,
    /** Both may be changed at any time. */
    answer: options.answer,
    delayMs: options.delayMs,
    /** The most requests that were in flight at once. */
    peak: 0,
    /** Requests are recorded but not answered, until the returned function is called. */
    hold(): () => void {
      let release = () => {};
      held = new Promise((resolve) => {
        release = resolve;
      });
      return release;
    },
    /** Resolves once the condition holds. It is checked whenever a request arrives or ends. */
    async until(condition: (requests: ChatRequest[]) => boolean): Promise<void> {
      while (!condition(requests)) await once(changes, "change");
    },
    async close(): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
  return api;
}
