// What must hold on any real model, however small. How well it answers is a measurement, not a test.
import { ChatOpenAI } from "@langchain/openai";
import { beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import type { TurnEvent } from "../../../contracts/event.ts";
import { runTurn } from "../../../graphs/run-turn.ts";
import { configureModels } from "../../../model/configure-models.ts";
import type { Message, Model, Models } from "../../../model/model.ts";
import { toModel } from "../../../model/resolve-models.ts";
import { smallTeam } from "../../support/small-team.ts";

const { TEST_MODEL_URL, TEST_MODEL_NAME, TEST_MODEL_KEY, TEST_MODEL_FILE } = process.env;
const SOURCES = Object.entries({
  "a server": TEST_MODEL_URL && {
    OPENAI_BASE_URL: TEST_MODEL_URL,
    OPENAI_MODEL: TEST_MODEL_NAME,
    OPENAI_API_KEY: TEST_MODEL_KEY,
  },
  "the embedded engine": TEST_MODEL_FILE && { PLENUM_MODEL: TEST_MODEL_FILE, PLENUM_SEED: "1" },
}).filter(([, settings]) => settings) as [string, object][];
if (!SOURCES.length) {
  throw new Error(
    "Set TEST_MODEL_FILE to a GGUF file, or TEST_MODEL_URL and TEST_MODEL_NAME to a running server. `.ci/llama` gives both.",
  );
}

describe.each(SOURCES)("on %s", (_, settings) => {
  let models: Models;
  let model: Model;

  beforeAll(async () => {
    models = await configureModels({ ...settings, PLENUM_MAX_OUTPUT_TOKENS: "120" });
    model = models() as Model;
  });

  test("a team with facts gives a valid route, real answers and counted tokens", async () => {
    // The travel team's long prompt would take minutes on a CPU.
    const facts = z.object({ euros: z.number().optional().describe("The sum that was spent.") });
    const team = await smallTeam(["finance", "travel"], { route: "auto", facts });
    const events: TurnEvent[] = [];
    const request = "My hotel cost 180 EUR. Who has to approve that?";
    const turn = await runTurn({ team, models, request, onEvent: (event) => events.push(event) });

    expect(turn.error).toBeNull();
    expect(turn.model).toBe(model.name);
    expect(turn.route?.by).toBe("model");
    expect(team.specialists.map(({ name }) => name)).toEqual(expect.arrayContaining(turn.route?.agents ?? ["none"]));
    // A small model may route to nobody, which is valid but exercises no specialist.
    const answered = turn.opinions.length
      ? turn
      : await runTurn({ team, models, request, only: ["finance"], onEvent: (event) => events.push(event) });
    for (const opinion of answered.opinions) {
      expect(opinion).toMatchObject({ status: "answered", error: null, text: expect.stringMatching(/\p{L}{2}/u) });
      expect(opinion.text).not.toMatch(/<\/?think>|<tool_call>|<\|im_/);
      expect(opinion.evidence.length).toBeGreaterThan(0);
    }
    expect(events.some(({ type }) => type === "text.delta")).toBe(true);
    expect(answered.usage.calls).toBeGreaterThan(0);
    expect(answered.usage.inputTokens).toBeGreaterThan(100);
    expect(answered.usage.outputTokens).toBeGreaterThan(5);
  });

  test("it takes a tool call and its result back", async () => {
    const parameters = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
    const messages: Message[] = [
      { role: "user", content: "What is the weather in Oslo?" },
      { role: "assistant", content: "", calls: [{ id: "abcdef123", name: "weather", args: { city: "Oslo" } }] },
      { role: "tool", callId: "abcdef123", content: "Snow." },
    ];
    const tools = [{ name: "weather", description: "Gives a city's weather.", parameters }];
    const reply = await model.write({ caller: "test", tools, prompt: () => messages });
    expect(reply.content.length + reply.calls.length).toBeGreaterThan(0);
  });

  test("an answer that reaches its cap is marked, and is what was streamed", async () => {
    let streamed = "";
    const reply = await model.write({
      caller: "test",
      maxTokens: 5,
      prompt: () => [{ role: "user", content: "Write a long story about a train." }],
      onText: (text) => (streamed += text),
      onReset: () => (streamed = ""),
    });
    expect(reply).toMatchObject({ content: streamed, truncated: true });
  });

  test("it writes and chooses, and each request is a LangChain run with its usage", () => expectRuns(model));
});

test.runIf(TEST_MODEL_URL)("so does a ChatOpenAI that is made in code", () => {
  const fields = {
    model: TEST_MODEL_NAME,
    apiKey: TEST_MODEL_KEY ?? "none",
    configuration: { baseURL: TEST_MODEL_URL },
  };
  return expectRuns(toModel(new ChatOpenAI(fields)));
});

async function expectRuns(chat: Model) {
  const [tokens, counts] = [[] as string[], [] as number[]];
  const handler = {
    awaitHandlers: true,
    handleLLMNewToken: (token) => tokens.push(token),
    handleLLMEnd: ({ generations }) => counts.push(generations[0][0].message.usage_metadata.input_tokens),
  };
  const request = { caller: "test", config: { callbacks: [handler] } };
  const asking = (content: string) => (): Message[] => [{ role: "user", content }];
  const reply = await chat.write({ ...request, maxTokens: 8, prompt: asking("What colour is grass?") });
  await expect.poll(() => counts.length).toBe(1);
  expect(tokens.join("")).toContain(reply.content);
  expect(counts[0]).toBeGreaterThan(5);

  const schema = z.object({ colour: z.enum(["green", "red"]) });
  const prompt = asking('What colour is grass? Reply with JSON: {"colour": "green" or "red"}.');
  expect(["green", "red"]).toContain((await chat.choose({ ...request, maxTokens: 40, prompt, schema })).colour);
}
