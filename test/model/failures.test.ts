import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { inspect } from "node:util";
import { END, START, StateGraph } from "@langchain/langgraph";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { configureModels } from "../../model/configure-models.ts";
import { chunk, DEFAULT_TEXT, textEvents } from "../support/model-server.ts";
import { failureOf, MESSAGES, refusal, serve } from "./serve.ts";

const half = chunk({ content: "Half an" });

async function serveBy(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return serve(undefined, { OPENAI_BASE_URL: url });
}

test.each([
  ["an error chunk", { events: [half, 5, { error: { code: 502, message: "Provider disconnected" } }] }],
  ["an error event", { events: [half, "event: error\ndata: upstream died\n\n", chunk({}, "stop")] }],
  ["an error field", { events: [half, 'error: {"code":500,"message":"slot died"}\n\n', chunk({}, "stop")] }],
  ["a finish reason of error", { events: [half, chunk({}, "error")] }],
  ["no finish reason", { events: [half, "data: [DONE]\n\n"] }],
  ["half a chunk", { events: [half, 'data: {"choices":[{"del'] }],
  ["a dropped connection", { events: [half], end: "drop" as const }],
  ["a stall", { events: [half], end: "hang" as const }],
  ["an empty answer", { events: textEvents([" \u200b\n"]) }],
  ["an empty stream", { events: [] }],
  ["a 502 page", { status: 502, body: "<html><h1>Bad Gateway</h1></html>" }],
])("after %s the text is withdrawn and the call retried", async (name, answer) => {
  const { write, seen } = await serve([answer], name === "a stall" ? { PLENUM_IDLE_SECONDS: "1" } : {});
  expect((await write()).content).toBe(DEFAULT_TEXT);
  expect(seen.text).toBe(DEFAULT_TEXT);
  expect(seen.usage).toHaveLength(2);
});

test.each([
  [{ events: [half] }, "model_failed", 3],
  [{ events: textEvents([]) }, "model_invalid_reply", 3],
  [{ events: [half, 5, { error: { code: 402, message: "Out of credit" } }] }, "model_refused", 1],
  [{ events: [half, chunk({}, "content_filter")] }, "model_refused", 1],
  [{ events: [chunk({ refusal: "I cannot." }, "stop")] }, "model_refused", 1],
  [refusal("No money", 429, { code: "insufficient_quota" }), "model_refused", 1],
])("a lasting fault ends in an error, and leaves no text (%#)", async (answer, code, requests) => {
  const { write, seen, server } = await serve(() => answer);
  expect((await failureOf(write())).code).toBe(code);
  expect(seen.text).toBe("");
  expect(server.requests).toHaveLength(requests);
});

test("harmless framing is not a failure", async () => {
  const last = { choices: [{ finish_reason: "stop" }] };
  const events = [
    ...[": keep-alive\n\n", "data:\n\n", "event: ping\ndata: ping\n\n", "data: null\n\n", "retry: 5\n\n"],
    ...[{}, { choices: [] }, { choices: null, error: null }, chunk({ content: null, tool_calls: null }, "")],
    `data:${JSON.stringify(chunk({ content: "東京" }))}\r\n\r\n`,
    `data: ${JSON.stringify(chunk({ content: "です" }), null, 1).replaceAll("\n", "\ndata: ")}\n\n`,
    ...[last, last, { usage: { prompt_tokens: 11, completion_tokens: 2 } }, "data: [DONE]\n\n", "data: [DONE]"],
  ];
  for (const end of ["close", "drop", "hang"] as const) {
    const { write, seen } = await serve([{ events, end }]);
    expect((await write()).content).toBe("東京です");
    expect(seen.usage).toEqual([{ calls: 1, inputTokens: 11, outputTokens: 2 }]);
  }
});

test.each([
  ["a byte order mark", [`\ufeffdata: ${JSON.stringify(chunk({ content: "One two" }, "stop"))}`]],
  ["a finish reason on every chunk", [chunk({ content: "One" }, "stop"), chunk({ content: " two" }, "stop")]],
  ["its last piece twice", [chunk({ content: "One" }), ...Array(2).fill(chunk({ content: " two" }, "stop"))]],
  ["its whole text again", [...textEvents(["One", " two"]), chunk({ content: "One two" }, "stop")]],
  ["stray lines", ["ping\n\n", chunk({ content: "One two" }, "stop"), "0\n"]],
])("a stream with %s gives the whole text once", async (_, events) => {
  const { write } = await serve([{ events }]);
  expect((await write()).content).toBe("One two");
});

test("an error that breaks into a stream with no framing keeps its words and its code", async () => {
  const error = JSON.stringify([{ error: { code: 403, message: "the key was revoked" } }], null, 2);
  const { write, seen } = await serve([{ events: [half, error] }]);
  expect((await failureOf(write())).message).toContain("denied access (HTTP 403: the key was revoked)");
  expect(seen.text).toBe("");
});

test("text at its cap is kept and marked, and tokens are estimated when the server gives none", async () => {
  const { write, seen } = await serve([{ events: textEvents(["Half an"], "length") }]);
  expect(await write()).toMatchObject({ content: "Half an", truncated: true });
  expect(seen.usage).toEqual([{ calls: 1, inputTokens: 21, outputTokens: 2 }]);
});

test.each([
  { error: { message: "the disk is full" } },
  { error: "the disk is full" },
  { object: "error", message: "the disk is full" },
  [{ error: { message: "the disk is full" } }],
  { detail: [{ msg: "the disk is full" }] },
  { error: { message: "Provider returned error", metadata: { raw: "the disk is full" } } },
  { reason: "the disk is full" },
  "<p>the disk\n\u001b[31mis full</p>",
])("an error names the model, the endpoint, the server's words and the remedy: %j", async (body) => {
  const { write, server } = await serve(() => ({ status: 403, body }));
  const { message } = await failureOf(write());
  for (const part of ["test-model", server.url, "403", "the disk is full", "OPENAI_API_KEY"])
    expect(message).toContain(part);
});

test.each([
  { status: 200, body: { error: "Unexpected endpoint or method. (POST /chat/completions)" } },
  { status: 200, body: "<!doctype html><title>Chat</title>" },
  { status: 404, body: "404 page not found" },
  { status: 307, headers: { location: "/login" } },
])("a wrong base URL suggests /v1 (%#)", async (answer) => {
  const { write, server } = await serve(() => answer);
  expect((await failureOf(write())).message).toContain("ends in /v1");
  expect(server.requests).toHaveLength(1);
});

test("an unknown model lists the server's own", async () => {
  const { write } = await serve(
    () => refusal('model "gema" not found', 404),
    { OPENAI_MODEL: "gema" },
    { models: ["gemma"] },
  );
  expect((await failureOf(write())).message).toContain("The server has: gemma.");
});

test("a server that is down is named, and no call is counted", async () => {
  const { write, server, seen } = await serve();
  await server.close();
  const error = await failureOf(write());
  expect(error.code).toBe("model_unreachable");
  expect(error.message).toMatch(/ECONNREFUSED.*Start the server/);
  expect(seen.usage).toEqual([]);
});

test.each(["sk-hunter2", ""])("no secret is in an error (key %j)", async (key) => {
  const { server } = await serve(({ headers, url }) =>
    refusal(`${headers.authorization} ${url} p@hunter2 sk-hunt*****er2 ${"x".repeat(300)}`, 401),
  );
  const url = `${server.url.replace("//", "//ann:p%40hunter2@")}?key=q-hunter2`;
  const model = (await configureModels({ ...server.env, OPENAI_BASE_URL: url, OPENAI_API_KEY: key }))();
  const error = await failureOf(model?.write({ caller: "legal", prompt: () => MESSAGES }) as Promise<unknown>);
  const basic = btoa("ann:p@hunter2");
  expect(server.requests[0]?.headers.authorization).toBe(key ? `Bearer ${key}` : `Basic ${basic}`);
  expect(server.requests[0]?.url).toBe("/v1/chat/completions?key=q-hunter2");
  expect(inspect([error, model])).not.toMatch(new RegExp(`hunt|${basic}`));
});

test("a kept-alive connection that the server has closed is replaced, and is not counted as a call", async () => {
  const used = new Set<Socket>();
  const server = createServer(({ socket }, response) => {
    if (used.has(socket)) return socket.destroy();
    used.add(socket);
    response.end(`data: ${JSON.stringify(chunk({ content: "Covered." }, "stop"))}\n\n`);
  });
  const { write, seen } = await serveBy(server);
  await write();
  await write();
  expect(seen.usage).toHaveLength(2);
});

test("an error whose body never ends is still that error", async () => {
  const server = createServer(({ method }, response) =>
    response.writeHead(401)[method === "GET" ? "end" : "write"]("No key"),
  );
  const { write } = await serveBy(server);
  expect((await failureOf(write())).message).toContain("denied access (HTTP 401: No key)");
});

test("a listener's own error is not taken for the server's", async () => {
  const { write, server } = await serve();
  const bug = new Error("bug");
  const onText = () => {
    throw bug;
  };
  expect(await failureOf(write({ onText }))).toBe(bug);
  expect(server.requests).toHaveLength(1);
});

test("a surrounding LangGraph run sees no tokens of a call that was not given its config", async () => {
  const { write } = await serve();
  const graph = new StateGraph(z.object({ text: z.string() }))
    .addNode("ask", async () => ({ text: (await write()).content }))
    .addEdge(START, "ask")
    .addEdge("ask", END)
    .compile();
  const modes = [];
  for await (const [mode] of await graph.stream({ text: "" }, { streamMode: ["messages", "updates"] }))
    modes.push(mode);
  expect(modes).toEqual(["updates"]);
});

test("a key that a gateway repeats in its answer is hidden", async () => {
  const key = "sk-0123456789abcdef";
  const { write, seen } = await serve([{ events: [chunk({ content: `No credit on ${key}.` }, "stop")] }], {
    OPENAI_API_KEY: key,
  });
  expect((await write()).content).toBe("No credit on [hidden].");
  expect(seen.ever).not.toContain(key);
});

test.each([
  { usage: { prompt_tokens: 11, completion_tokens: 2, prompt_tokens_details: { cached_tokens: 8 } } },
  { usage: { prompt_tokens: 11, completion_tokens: 2, prompt_cache_hit_tokens: 8 } },
  { usage: { prompt_tokens: 11, completion_tokens: 2 }, timings: { cache_n: 8 } },
])("cached tokens are read from %j", async (last) => {
  const { write, seen } = await serve([{ events: [...textEvents(["Yes."]), last] }]);
  await write();
  expect(seen.usage).toEqual([{ calls: 1, inputTokens: 11, outputTokens: 2, cachedTokens: 8 }]);
});

test("a failed request ends its run with an error that holds no key", async () => {
  const key = "sk-0123456789abcdef";
  const { write } = await serve([refusal(`${key} is revoked`, 401)], { OPENAI_API_KEY: key });
  const error = await new Promise((handleLLMError) =>
    failureOf(write({ config: { callbacks: [{ handleLLMError }] } })),
  );
  expect(inspect(error)).toContain("denied access");
  expect(inspect(error, { showHidden: true })).not.toContain(key);
});

test("one huge piece is cut like an answer that runs on", async () => {
  const { write } = await serve([{ events: [chunk({ content: "word ".repeat(100_000) })], end: "hang" }]);
  const { content, truncated } = await write();
  expect([content.length, truncated]).toEqual([9600, true]);
});
