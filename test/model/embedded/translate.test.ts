import { expect, test } from "vitest";
import { z } from "zod";
import { toChatHistory, toGrammarSchema } from "../../../model/embedded/translate.ts";
import { plainSchema, plainTool } from "../../../model/plain-schema.ts";

test("tools follow the system message, and a call's results come back as one message", () => {
  const tool = plainTool({ name: "weather", description: "Gives it.", parameters: {} });
  const tool_calls = [{ name: "weather", args: { city: "Oslo" } }];
  const history = toChatHistory(
    [
      { role: "system", content: "Rules." },
      { role: "user", content: "Weather?" },
      { role: "assistant", content: "", tool_calls },
      { role: "tool", content: "Snow." },
      { role: "tool", content: "Wind." },
    ],
    [tool],
  );
  expect(history).toEqual([
    { type: "system", text: expect.stringMatching(/^Rules\.\n\n.*"name":"weather"/s) },
    { type: "user", text: "Weather?" },
    { type: "model", response: ['<tool_call>\n{"name": "weather", "arguments": {"city":"Oslo"}}\n</tool_call>'] },
    { type: "user", text: "Snow.\n\nWind." },
    { type: "model", response: [] },
  ]);
});

test("a nullable field, a record and a field of any type are not narrowed to null or to nothing", () => {
  const schema = z.object({
    sums: z.array(z.int().nullable()).max(2),
    notes: z.record(z.string(), z.string()),
    any: z.unknown(),
  });
  expect(toGrammarSchema(plainSchema(z.toJSONSchema(schema))).properties).toEqual({
    sums: { type: "array", maxItems: 2, items: { oneOf: [{ type: "integer" }, { type: "null" }] } },
    notes: { type: "object", additionalProperties: true },
    any: { oneOf: expect.arrayContaining([{ type: "array" }]) },
  });
});
