import { expect, onTestFinished, test, vi } from "vitest";
import { listModels } from "../../model/ask-server.ts";
import { configureModels } from "../../model/configure-models.ts";
import { failureOf, MESSAGES, serve } from "./serve.ts";

const request = { caller: "legal", prompt: () => MESSAGES };

test.each([{}, { OPENAI_API_KEY: "sk-1234" }, { OPENAI_BASE_URL: " ", OPENAI_MODEL: "" }])(
  "%j configures nothing",
  async (env) => {
    const models = await configureModels(env);
    expect([models(), models({ model: "qwen" })]).toEqual([null, null]);
  },
);

test("an address with no model lists the server's models, if it can", async () => {
  const { server } = await serve(undefined, {}, { models: ["gemma", "qwen"] });
  const configure = () => failureOf(configureModels({ OPENAI_BASE_URL: server.url }));
  expect((await configure()).message).toMatch(/OPENAI_MODEL is not.*The server has: gemma, qwen\.$/);
  expect(await listModels({ baseUrl: server.url })).toEqual(["gemma", "qwen"]);
  await server.close();
  expect((await configure()).code).toBe("bad_settings");
  expect((await failureOf(listModels({ baseUrl: server.url }))).message).toContain(server.url);
});

test.each([
  [{ OPENAI_MODEL: "gemma" }, "OPENAI_BASE_URL is not"],
  [{ OPENAI_MODEL: "gemma", OPENAI_BASE_URL: "localhost:1234" }, "starts with http://"],
  [{ OPENAI_MODEL: "gemma", OPENAI_BASE_URL: "http://127.0.0.1/v1", OPENAI_API_KEY: "sk-“a”" }, "outside ASCII"],
  [{ PLENUM_MAX_CONCURRENCY: "0" }, 'PLENUM_MAX_CONCURRENCY is "0"'],
  [{ PLENUM_CONTEXT_TOKENS: "15k" }, 'PLENUM_CONTEXT_TOKENS is "15k"'],
  [{ PLENUM_MAX_OUTPUT_TOKENS: "1.5" }, 'PLENUM_MAX_OUTPUT_TOKENS is "1.5"'],
])("%j is refused", async (env, words) => {
  await expect(configureModels(env)).rejects.toMatchObject({
    code: "bad_settings",
    message: expect.stringContaining(words),
  });
});

test.each(["/", "//", "/chat/completions"])("a base URL may end in %j", async (ending) => {
  const { server } = await serve();
  expect((await configureModels({ ...server.env, OPENAI_BASE_URL: server.url + ending }))()?.endpoint).toBe(server.url);
});

test("a specialist's own endpoint gets its own key or none, and nothing from the environment", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const [usual, own] = [(await serve()).server, (await serve()).server];
  const env = {
    ...usual.env,
    OPENAI_API_KEY: "sk-usual\n",
    OPENAI_API_BASE: usual.url,
    OPENAI_CUSTOM_HEADERS: "x-key: sk-usual",
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const models = await configureModels();
  await models({ model: "small" })?.write(request);
  await models({ model: "big", endpoint: { baseUrl: own.url } })?.write(request);
  await models({ endpoint: { baseUrl: own.url, apiKey: "sk-own" } })?.write(request);
  const sent = [...usual.requests, ...own.requests].map(({ body, headers }) => [body.model, headers.authorization]);
  expect(sent).toEqual([
    ["small", "Bearer sk-usual"],
    ["big", undefined],
    ["test-model", "Bearer sk-own"],
  ]);
  expect(JSON.stringify(own.requests)).not.toContain("sk-usual");
});

test("models are shared, and all at one endpoint share a limiter", async () => {
  const { server } = await serve(undefined, {}, { delayMs: 10 });
  const models = await configureModels({ ...server.env, PLENUM_MAX_CONCURRENCY: "1" });
  expect(models()).toBe(models({ model: "test-model" }));
  const all = [models(), models({ model: "b" }), models({ model: "c", endpoint: { baseUrl: `${server.url}/` } })];
  await Promise.all(all.map((model) => model?.write(request)));
  expect([server.requests.length, server.peak]).toEqual([3, 1]);
});
