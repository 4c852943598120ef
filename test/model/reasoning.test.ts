import fc from "fast-check";
import { expect, test } from "vitest";
import { AnswerFilter } from "../../model/answer-filter.ts";
import { chunk, textEvents } from "../support/model-server.ts";
import { failureOf, MESSAGES, PAYOUT, refusal, serve } from "./serve.ts";

const spent = { events: [chunk({ reasoning_content: "Hmm." }), chunk({}, "length")] };

test.each([
  "<think>secret</think>\n\nCovered.",
  "\n<thinking>secret <tool_call>{}</tool_call></thinking>Covered.",
  "<think></think><think>secret</think> Covered.",
  "[THINK]secret[/THINK]Covered.",
  "◁think▷secret◁/think▷Covered.",
  "<|channel>thought\nsecret<channel|>Covered.<turn|>",
  "<|channel|>analysis<|message|>secret<|end|><|start|>assistant<|channel|>final<|message|>Covered.",
  "<Think>secret</Think>\u200bCovered.",
  "<|START_THINKING|>secret<|END_THINKING|><|START_RESPONSE|>Covered.<|END_RESPONSE|>",
  "<|begin_of_thought|>secret<|end_of_thought|><|begin_of_solution|>Covered.<|end_of_solution|>",
  "<mm:think>secret</mm:think>\n<answer>\nCovered.</answer><｜end▁of▁sentence｜>",
  "Cover<think>secret</think>ed.<|im_end|>",
])("only the answer is streamed from %j, a character at a time", async (text) => {
  const { write, seen } = await serve([{ events: textEvents([...text]) }]);
  // With a callback, chunks that arrive together are not joined.
  expect((await write({ config: { callbacks: [{}] } })).content).toBe("Covered.");
  expect(seen.ever).toBe("Covered.");
});

test("long reasoning in the same chunk as the answer does not cut the answer off", async () => {
  const { write } = await serve([{ events: textEvents([`<think>${"hm ".repeat(5000)}</think>Covered.`]) }]);
  expect(await write()).toMatchObject({ content: "Covered.", truncated: false });
});

test("reasoning fields and parts are not the answer", async () => {
  const parts = [
    { type: "thinking", thinking: [{ type: "text", text: "secret" }] },
    { type: "text", text: "Covered." },
  ];
  const { write, seen } = await serve([
    { events: [chunk({ reasoning: "secret" }), chunk({ content: parts }, "stop")] },
  ]);
  await write();
  expect(seen.ever).toBe("Covered.");
});

test("a lone closing tag withdraws the text, and later replies are held back until it", async () => {
  const thinks = { events: textEvents(["secret ", "</th", "ink>", "\nCovered."]) };
  const { write, seen } = await serve([thinks, thinks, "No tag this time."]);
  await write();
  expect(seen).toMatchObject({ text: "Covered.", resets: 1 });
  await write();
  expect(seen).toMatchObject({ ever: "Covered.", resets: 0 });
  expect((await write()).content).toBe("No tag this time.");
});

test.each([
  "If a < b, see [e1] and <b>this</b> <",
  "Models write `<think>` and `</think>` and `<tool_call>`.",
  "The <think> tag is never closed here.",
  '{"name": "Ann", "age": 3}',
  '```json\n{"total": 3}\n```\nThat is the total.',
  "```ts\nlet a\n```",
  "[e1] says so.",
  "[REASONING] Take a List<Function>, a Promise<ToolCall>, <tools> or <https://a.example/tool_call>, and <think twice>.",
  'I sent {"name": "payout", "arguments": {}} and got $5.',
  "[",
])("an answer that only looks like markup is kept: %j", async (text) => {
  const { write, seen } = await serve([{ events: textEvents([...text]) }]);
  expect((await write({ tools: [PAYOUT] })).content).toBe(text);
  expect(seen.text).toBe(text);
});

test("where the text is split makes no difference", () => {
  const part = fc.constantFrom(
    "<think>",
    "</think>",
    "<tool_call>",
    "<",
    "[",
    "{",
    "`",
    "```json",
    "\n",
    " ",
    "a",
    "[THINK]",
    "<|channel|>",
    "final",
    "<|message|>",
    "tool_code",
    ">",
  );
  const run = (pieces: string[]) => {
    let shown = "";
    const filter = new AnswerFilter({ onText: (text) => (shown += text), onReset: () => (shown = "") }, false);
    for (const piece of pieces) filter.push(piece);
    filter.end(false);
    expect(shown).toBe(filter.answer);
    return [filter.answer, filter.markup];
  };
  const property = fc.property(fc.array(part, { maxLength: 12 }), (parts) => {
    expect(run([...parts.join("")])).toEqual(run([parts.join("")]));
  });
  fc.assert(property, { seed: 4, numRuns: 2000 });
});

test.each([
  spent,
  { events: textEvents(["<think>Hmm, hmm.</think>Cov"], "length") },
  { events: textEvents(["<think>Hmm"], "length") },
  { events: [chunk({}, "length")] },
])("a budget spent on reasoning is raised once, and stays raised (%#)", async (answer) => {
  const { write, bodies } = await serve([answer]);
  await write();
  await write();
  expect(bodies().map((body) => body.max_tokens)).toEqual([600, 4696, 4696]);
});

test.each(["write", "choose"] as const)("%s says so when reasoning takes the raised budget too", async (method) => {
  const served = await serve(() => spent);
  const error = await failureOf(served[method]());
  expect(error.message).toMatch(/used up its tokens on reasoning.*PLENUM_MAX_OUTPUT_TOKENS/);
  expect(served.bodies()).toHaveLength(2);
});

test("a choice in the reasoning counts only when the content is empty", async () => {
  const thought = chunk({ reasoning_content: 'So: {"stance": "pay"}' });
  const { choose } = await serve([
    { events: [thought, chunk({}, "stop")] },
    { events: [thought, ...textEvents(['{"stance": "deny"}'])] },
    '<think>{"stance": "pay"}?</think>{"stance": "deny"}',
  ]);
  expect([await choose(), await choose(), await choose()].map(({ stance }) => stance)).toEqual(["pay", "deny", "deny"]);
});

test("reasoning and a call's extra content go back with the call, until that is refused", async () => {
  const extra_content = { google: { thought_signature: "abc" } };
  const call = { id: "a", function: { name: "payout", arguments: "{}" }, extra_content };
  const { write, bodies } = await serve([
    { events: [chunk({ reasoning_content: "Hmm." }), chunk({ tool_calls: [call] }, "tool_calls")] },
    refusal("property 'reasoning_content' is unsupported"),
  ]);
  const reply = await write({ tools: [PAYOUT] });
  await write({ tools: [PAYOUT], prompt: () => [...MESSAGES, reply, { role: "tool", callId: "a", content: "5" }] });
  expect(bodies()[1].messages[2]).toMatchObject({ reasoning_content: "Hmm.", tool_calls: [{ extra_content }] });
  expect(JSON.stringify(bodies()[2].messages)).not.toMatch(/reasoning_content|extra_content/);
});
