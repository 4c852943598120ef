import { expect, test } from "vitest";
import { z } from "zod";
import { DEFAULT_TEXT, textEvents } from "../support/model-server.ts";
import { failureOf, MESSAGES, PAYOUT, refusal, serve } from "./serve.ts";

const tools = [PAYOUT];

test("the first request is the one that travels best", async () => {
  const { write, choose, bodies } = await serve(undefined, { OPENAI_MODEL: "qwen-codex" });
  await write({ tools });
  await choose();
  const common = ["model", "messages", "stream", "max_tokens", "stream_options", "reasoning_effort", "temperature"];
  expect(bodies().map((body) => new Set(Object.keys(body)))).toEqual([
    new Set([...common, "tools"]),
    new Set([...common, "response_format"]),
  ]);
  expect(bodies()[0].messages).toEqual(MESSAGES);
});

test("roles are never out of turn", async () => {
  const { write, bodies } = await serve();
  const roles = ["system", "user", "system", "user", "assistant", "assistant", "user"] as const;
  await write({ prompt: () => roles.map((role, index) => ({ role, content: `${index}` })) });
  expect(bodies()[0].messages).toEqual([
    { role: "system", content: "0" },
    { role: "user", content: "1\n\n2\n\n3" },
    { role: "assistant", content: "4\n\n5" },
    { role: "user", content: "6" },
  ]);
});

test.each([
  ["max_tokens", refusal("Unsupported parameter.", 400, { code: "unsupported_parameter", param: "max_tokens" })],
  ["temperature", refusal("Unsupported value: 'temperature' does not support 0.3 with this model.")],
  ["reasoning_effort", refusal('"llama3" does not support thinking')],
  ["stream_options", { status: 422, body: { detail: [{ loc: ["body", "stream_options"], msg: "Extra inputs" }] } }],
  ["stream_options", { status: 400, body: "Bad Request" }],
  ["tools", refusal('"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set')],
  ["tools", refusal("tools param requires --jinja flag", 500)],
  ["tools", refusal("No endpoints found that support tool use.", 404)],
])("a refused %s is given up, and that is remembered (%#)", async (field, answer) => {
  const { write, bodies } = await serve(({ body }) => (field in body ? answer : undefined));
  for (const _ of [1, 2]) {
    expect(await write({ tools })).toMatchObject({ content: DEFAULT_TEXT, toolsRefused: field === "tools" });
  }
  expect(bodies().map((body) => field in body)).toEqual([true, false, false]);
  expect(bodies()[2].max_tokens ?? bodies()[2].max_completion_tokens).toBe(600);
});

test("several refusals in a row are all met", async () => {
  const { write, bodies } = await serve(({ body }) => {
    const field = ["max_tokens", "temperature", "stream_options"].find((name) => name in body);
    if (field) return refusal(`Unsupported parameter: '${field}'`);
    if (body.reasoning_effort === "none") return refusal("'reasoning_effort' must be 'minimal', 'low' or 'high'");
    return body.messages[0].role === "system" ? refusal("System role not supported", 500) : undefined;
  });
  await write();
  expect(bodies().at(-1)).toMatchObject({
    reasoning_effort: "minimal",
    max_completion_tokens: 600,
    messages: [{ role: "user", content: "You review claims.\n\nIs it covered?" }],
  });
});

test("a server that will not stream is asked for the whole reply", async () => {
  const whole = { object: "chat.completion", choices: [{ message: { content: "Covered." }, finish_reason: "stop" }] };
  const { write, seen } = await serve(({ body }) =>
    body.stream ? refusal("Your organization must be verified to stream this model.") : { status: 200, body: whole },
  );
  await write();
  expect(seen.text).toBe("Covered.");
});

test("a passing failure that happens to name a field changes nothing", async () => {
  const { write, bodies } = await serve([refusal("Unknown error while streaming", 500)]);
  await write();
  expect(bodies()[1]).toEqual(bodies()[0]);
});

test("what did not help is not remembered", async () => {
  const { server, write, bodies } = await serve(() => refusal("max_tokens is too large"));
  expect((await failureOf(write())).code).toBe("model_refused");
  server.answer = undefined;
  await write();
  expect(bodies().at(-1)).toEqual(bodies()[0]);
});

test.each([
  ["This response_format type is unavailable now", false],
  ["Failed to initialize samplers: failed to parse grammar", true],
])("after %j, JSON is asked for in the prompt", async (words, triedAgain) => {
  const { choose, server } = await serve(({ schema }) => (schema ? refusal(words) : '{"stance":"deny"}'));
  expect(await choose()).toEqual({ stance: "deny" });
  expect(server.requests[1]?.prompt).toContain('"enum":["pay","deny"]');
  await choose();
  expect(server.requests[2]?.schema !== undefined).toBe(triedAgain);
});

test.each(['```json\n{"stance": "pay"}\n```', 'Sure! It is 5" long: {"stance": "pay", "why": "a } b"}. Done.'])(
  "a choice is found in %j",
  async (text) => expect(await (await serve([text])).choose()).toEqual({ stance: "pay" }),
);

test("an invalid choice is asked again once, with what was wrong", async () => {
  const { choose, server } = await serve([{ json: { stance: "maybe" } }, "I would pay."]);
  const error = await failureOf(choose());
  expect(error.code).toBe("model_invalid_reply");
  expect(error.message).toContain("I would pay.");
  expect(server.requests).toHaveLength(2);
  expect(server.requests[1]?.prompt).toContain("stance: Invalid option");
});

test("a grammar that runs away is dropped", async () => {
  const runaway = { events: textEvents(['{"stance":', " \n".repeat(300)], "length") };
  const { choose } = await serve(({ schema }) => (schema ? runaway : '{"stance":"pay"}'));
  expect(await choose()).toEqual({ stance: "pay" });
});

test.each([
  ["a list", '[{"stance": "deny"}]'],
  ["a tool call", { calls: [{ name: "json", args: { stance: "deny" } }] }],
])("a choice is read from %s", async (_, reply) => {
  expect(await (await serve([reply])).choose()).toEqual({ stance: "deny" });
});

test("a reply with two different choices is no choice", async () => {
  const { choose, bodies } = await serve(['{"stance": "deny"}, and not {"stance": "pay"}', '{"stance": "deny"}']);
  expect(await choose()).toEqual({ stance: "deny" });
  expect(JSON.stringify(bodies()[1].messages)).toContain("several answers");
});

test("a server that keeps failing under a schema is asked without it", async () => {
  const { choose } = await serve(({ schema }) => (schema ? refusal("Internal error", 500) : '{"stance": "deny"}'));
  expect(await choose()).toEqual({ stance: "deny" });
});

test("a model that takes tools only through the Responses API gets them there, and nothing is stored", async () => {
  const { write, choose, bodies, seen, server } = await serve(({ url, body, prompt, schema }) => {
    if (url === "/v1/responses")
      return schema || prompt.includes("is 5") ? undefined : { calls: [{ name: "payout", args: { amount: 1 } }] };
    if (body.reasoning_effort === "none") {
      return refusal(
        "Unsupported value: 'reasoning_effort' does not support 'none'. Supported values are: 'low', 'high'.",
      );
    }
    return refusal("Function tools with reasoning_effort are not supported. To use function tools, use /v1/responses.");
  });
  const reply = await write({ tools });
  expect(reply).toMatchObject({ calls: [{ name: "payout", args: { amount: 1 } }], toolsRefused: false });
  await write({ tools, prompt: () => [...MESSAGES, reply, { role: "tool", callId: "call_0", content: "It is 5." }] });
  expect(seen.text).toBe(DEFAULT_TEXT);
  expect(await choose()).toEqual({ stance: "pay" });

  expect(server.requests.slice(2).map(({ url }) => url)).toEqual(Array(3).fill("/v1/responses"));
  expect(bodies()[3]).toMatchObject({ store: false, reasoning: { effort: "low" }, max_output_tokens: 600 });
  expect(bodies()[3].input.slice(2)).toMatchObject([
    { type: "reasoning", encrypted_content: "sealed" },
    { type: "function_call", call_id: "call_0" },
    { type: "function_call_output", call_id: "call_0" },
  ]);
});

test("a choice's grammar keeps a short string's length, and not a long one's", async () => {
  const { model, server } = await serve();
  const schema = z.object({ term: z.string().max(60), essay: z.string().max(5000) });
  await model.choose({ caller: "legal", prompt: () => MESSAGES, schema });
  expect(server.requests[0]?.schema.properties).toEqual({
    term: { type: "string", maxLength: 60 },
    essay: { type: "string" },
  });
});
