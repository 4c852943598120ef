import fc from "fast-check";
import { expect, test } from "vitest";
import { watchForEchoes, withoutEchoes } from "../../checks/without-echoes.ts";

const SCHEMA = {
  name: "payout",
  description: "Works out what is payable.",
  parameters: { type: "object", properties: { loss: { type: "number" } }, required: ["loss"] },
};
const INSTRUCTIONS = [
  "Say whether the policy really covers this loss. Quote the\nfew words that decide it, exactly. Advise deny if the policy does not cover the loss.",
  "Be brief. Cite each item that you use, like [e1].",
  "根拠となる約款の文言を正確に引用してください。결정적인 약관 문구를 그대로 정확하게 인용해 주세요.",
  JSON.stringify(SCHEMA),
];

test.each([
  ["Quote the few words that decide it, exactly. It is covered [e1].", "It is covered [e1]."],
  ["It is covered.\n\n1. **Say whether the policy really covers this loss.**\n\nPay.", "It is covered.\n\nPay."],
  ["It is covered.\n- Cite each item you use, like [e1].", "It is covered."],
  ["補償されます。根拠となる約款の文言を正確に引用してください。", "補償されます。"],
  ["결정적인 약관 문구를 그대로 정확하게 인용해 주세요. 보상됩니다.", "보상됩니다."],
  [`${JSON.stringify({ type: "function", function: SCHEMA })}\nPay.`, "Pay."],
  [`Pay.\n\`\`\`json\n${JSON.stringify(SCHEMA, null, 2)}\n\`\`\``, "Pay."],
  [`${JSON.stringify(SCHEMA, null, 2)}\n\nPay.`, "Pay."],
])("the echo goes from %j, and is not shown while the text is written", (text, rest) => {
  expect(withoutEchoes(text, INSTRUCTIONS)).toBe(rest);
  const lengthToShow = watchForEchoes(INSTRUCTIONS);
  for (let end = 1; end <= text.length; end++) {
    const shown = text.slice(0, lengthToShow(text.slice(0, end))).trimEnd();
    expect(rest.slice(0, shown.length)).toBe(shown);
  }
});

test("a sentence is shown as soon as it parts from every instruction", () => {
  const lengthToShow = watchForEchoes(INSTRUCTIONS);
  expect(["Pay. Say whe", "Pay. Say when"].map(lengthToShow)).toEqual(["Pay. ".length, "Pay. Say when".length]);
});

test.each([
  "The policy does not cover the loss. Deny.",
  "The policy really covers this loss. Pay.",
  "Be brief. Pay.",
  "Say whether the policy really covers this loss: yes.\nPay.",
  'Pay.\n{"name": "payout", "parameters": {"type": "object", "loss": 18400}}',
  "Quote the few words that decide it, exactly.",
])("all stays of %j", (text) => expect(withoutEchoes(text, INSTRUCTIONS)).toBe(text));

test("what the request or the evidence also says stays", () => {
  const text = "You asked this. Say whether the policy really covers this loss.";
  expect(withoutEchoes(text, INSTRUCTIONS, ["Please say whether the policy really covers this loss"])).toBe(text);
});

test("a text that repeats nothing comes back as it was", () => {
  const unit = fc.constantFrom(...'{}[]".\n 。1', "```", "word ", "- ");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 60, size: "max" }), (text) => withoutEchoes(text, INSTRUCTIONS) === text),
    { seed: 1 },
  );
});
