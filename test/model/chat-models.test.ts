import { inspect } from "node:util";
import { ChatAnthropic } from "@langchain/anthropic";
import { awaitAllCallbacks } from "@langchain/core/callbacks/promises";
import { FakeListChatModel } from "@langchain/core/utils/testing";
import { END, START, StateGraph } from "@langchain/langgraph";
import { ChatOllama } from "@langchain/ollama";
import { ChatOpenAI } from "@langchain/openai";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { ask } from "../../index.ts";
import { configureModels } from "../../model/configure-models.ts";
import { toModel } from "../../model/resolve-models.ts";
import { DEFAULT_TEXT, startModelServer } from "../support/model-server.ts";
import { failureOf, MESSAGES, PAYOUT, refusal } from "./serve.ts";

const KEY = "sk-0123456789abcdef";
const headers = { authorization: `Bearer ${KEY}` };
const rootOf = (url) => url.replace("/v1", "");
const openAI = (baseURL, more = {}) =>
  new ChatOpenAI({ model: "small", apiKey: KEY, configuration: { baseURL, defaultHeaders: headers }, ...more });

const MAKERS = {
  "the configured server": async (url) =>
    (await configureModels({ OPENAI_BASE_URL: url, OPENAI_MODEL: "small", OPENAI_API_KEY: KEY }))(),
  // With `streaming`, this class downloads a tokenizer if it is invoked.
  ChatOpenAI: (url) => openAI(url, { streaming: true }),
  "ChatOpenAI on the Responses API": (url) => openAI(url, { useResponsesApi: true }),
  ChatAnthropic: (url) => new ChatAnthropic({ model: "small", apiKey: KEY, anthropicApiUrl: rootOf(url) }),
  ChatOllama: (url) => new ChatOllama({ model: "small", baseUrl: rootOf(url), headers }),
};

const request = { caller: "legal", prompt: () => MESSAGES };
const Stance = z.object({ stance: z.enum(["pay", "deny"]) });
/** Anthropic gives a choice as the call that it was made to make. */
const deny = ({ body }) =>
  body.tool_choice
    ? { calls: [{ name: body.tool_choice.name, args: { stance: "deny" } }] }
    : { json: { stance: "deny" } };

async function start(make, answer?, options = {}) {
  const server = await startModelServer({ answer, ...options });
  onTestFinished(server.close);
  return { server, model: toModel(await make(server.url)) };
}

const graphOf = (node) =>
  new StateGraph(z.object({ text: z.string() }))
    .addNode("ask", node)
    .addEdge(START, "ask")
    .addEdge("ask", END)
    .compile();

describe.each(Object.entries(MAKERS))("%s", (name, make) => {
  test("streams an answer within the cap, counts its tokens, and fetches nothing else", async () => {
    const fetched = vi.spyOn(globalThis, "fetch");
    onTestFinished(() => fetched.mockRestore());
    const { model, server } = await start(make);
    const [pieces, usage] = [[], []];
    const reply = await model.write({
      ...request,
      maxTokens: 77,
      onText: (text) => pieces.push(text),
      onUsage: (one) => usage.push(one),
    });
    expect(reply).toMatchObject({ content: DEFAULT_TEXT, truncated: false });
    expect(pieces.join("")).toBe(DEFAULT_TEXT);
    const [{ body, prompt, headers }] = server.requests;
    expect(usage).toMatchObject([{ calls: 1, inputTokens: Math.ceil(prompt.length / 4) }]);
    expect(body.max_tokens ?? body.max_output_tokens ?? body.options.num_predict).toBe(77);
    expect(JSON.stringify(headers)).toContain(KEY);
    expect(fetched).not.toHaveBeenCalled();
  });

  test("calls two tools, and takes their results", async () => {
    const calls = [1, 2].map((amount) => ({ name: "payout", args: { amount } }));
    const { model, server } = await start(make, [{ calls }]);
    const reply = await model.write({ ...request, tools: [PAYOUT] });
    expect(reply.calls).toMatchObject(calls);
    const results = reply.calls.map(({ id }) => ({ role: "tool", callId: id, content: "It comes to 5." }));
    const stored = JSON.parse(JSON.stringify(reply));
    await model.write({ ...request, tools: [PAYOUT], prompt: () => [...MESSAGES, stored, ...results] });
    const sent = JSON.stringify(server.requests[1].body);
    expect(sent.match(/"name":"payout"|It comes to 5/g)).toHaveLength(5);
    if (name === "ChatAnthropic") expect(sent).toContain('"signature":"signed"');
  });

  test("chooses under the schema", async () => {
    const { model, server } = await start(make, deny);
    expect(await model.choose({ ...request, schema: Stance })).toEqual({ stance: "deny" });
    expect(server.requests.map(({ body }) => JSON.stringify(body))).toEqual([
      expect.stringContaining('"enum":["pay","deny"]'),
    ]);
  });

  test("a cancel closes its own connection at once, and no other", async () => {
    const { model, server } = await start(make);
    const release = server.hold();
    const controller = new AbortController();
    const canceled = failureOf(model.write({ ...request, signal: controller.signal }));
    await server.until((requests) => requests.length === 1);
    const other = model.write(request);
    await server.until((requests) => requests.length === 2);
    controller.abort("stop");
    expect(await canceled).toBe("stop");
    await server.until(([first]) => first.aborted);
    release();
    expect((await other).content).toBe(DEFAULT_TEXT);
    expect(server.requests).toHaveLength(2);
  });

  test("is retried by Plenum alone, and fails with the server's words and no key", async () => {
    const { model, server } = await start(make, [refusal("Oops", 500), refusal(`${KEY} is revoked`, 401)]);
    const error = await failureOf(model.write(request));
    expect(error.message).toMatch(/^The model small at http.*denied access \(HTTP 401: \[hidden\] is revoked\)/);
    expect(error.message.includes("OPENAI_API_KEY")).toBe(name === "the configured server");
    expect(server.requests).toHaveLength(2);
    expect(inspect(model, { depth: 9, showHidden: true })).not.toContain(KEY);
    await server.close();
    expect((await failureOf(model.write(request))).code).toBe("model_unreachable");
  });

  test("a graph streams an answer's tokens and not a choice's, and has a run with no key for each", async () => {
    const { model } = await start(make, [undefined, deny, undefined, deny]);
    const graph = graphOf(async (_, config) => {
      await model.write({ ...request, config });
      return { text: (await model.choose({ ...request, config, schema: Stance })).stance };
    });
    const serialized = [];
    const callbacks = [{ handleChatModelStart: (...all) => serialized.push(all) }];
    const pieces = [];
    for await (const [chunk] of await graph.stream({ text: "" }, { streamMode: "messages", callbacks }))
      pieces.push(chunk.text);
    expect(pieces.filter(Boolean)).toEqual(DEFAULT_TEXT.split(/(?= )/));
    expect(serialized).toHaveLength(2);
    expect(JSON.stringify(serialized)).not.toContain(KEY);

    const ends = [];
    for await (const event of graph.streamEvents({ text: "" }, { version: "v2" }))
      if (event.event === "on_chat_model_end") ends.push(event);
    expect(ends.map(({ tags }) => tags.includes("nostream"))).toEqual([false, true]);
    expect(JSON.stringify(ends[0].data.input)).toContain("Is it covered?");
    expect(ends[0].data.output.usage_metadata.input_tokens).toBeGreaterThan(0);
    expect(JSON.stringify(ends)).not.toContain(KEY);
  });

  test("an answer that ignores its cap is cut off, and its run is ended", async () => {
    const { model } = await start(make, [" and more".repeat(1500)]);
    const ended = vi.fn();
    const config = { callbacks: [{ handleLLMEnd: ended, handleLLMError: ended }] };
    const reply = await model.write({ ...request, config, maxTokens: 300 });
    expect(reply.truncated).toBe(true);
    expect(reply.content.length).toBeLessThan(5000);
    await expect.poll(() => awaitAllCallbacks().then(() => ended.mock.calls.length), { timeout: 3000 }).toBe(1);
  });
});

test("what a chat model sets is kept", async () => {
  const own = { temperature: 0.9, maxTokens: 50, reasoning: { effort: "high" }, modelKwargs: { top_k: 5 } };
  const { model, server } = await start((url) => openAI(url, own).withConfig({ seed: 7 }));
  await model.write(request);
  expect(server.requests[0].body).toMatchObject({
    temperature: 0.9,
    max_tokens: 50,
    reasoning_effort: "high",
    top_k: 5,
    seed: 7,
  });
  expect(await toModel(new ChatOllama({ model: "small", numCtx: 3000 })).window()).toBe(3000);
});

test("chat models at one endpoint share a limiter", async () => {
  vi.stubEnv("PLENUM_MAX_CONCURRENCY", "1");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { model, server } = await start(openAI, undefined, { delayMs: 10 });
  await Promise.all([model, model, toModel(openAI(server.url))].map((one) => one.write(request)));
  expect([server.requests.length, server.peak]).toEqual([3, 1]);
});

test.each([false, true])(
  "a class that Plenum does not know is used as it is (disableStreaming: %s)",
  async (disableStreaming) => {
    const chat = Object.assign(new FakeListChatModel({ responses: ['{"stance": "deny"}'] }), { disableStreaming });
    const model = toModel(chat);
    expect(toModel(chat)).toBe(model);
    expect((await model.write(request)).content).toBe('{"stance": "deny"}');
    expect(await model.choose({ ...request, schema: Stance })).toEqual({ stance: "deny" });
  },
);

test("something that is no model is refused by name", () => {
  expect(() => toModel("gpt" as never)).toThrow("must be a LangChain chat model");
});

test("a team runs on a chat model, and its turn holds no key", async () => {
  const { server } = await start(openAI);
  const turn = await ask("travel", "How do I get from Ueno to Asakusa?", {
    models: openAI(server.url),
    only: ["transport"],
  });
  expect(turn).toMatchObject({ error: null, model: "small", opinions: [{ text: DEFAULT_TEXT }] });
  expect(JSON.stringify(turn)).not.toContain(KEY);
});
