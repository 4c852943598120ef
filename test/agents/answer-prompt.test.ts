import { expect, test } from "vitest";
import { scriptedModel } from "../../model/scripted-model.ts";
import { ask, smallTeam } from "../support/small-team.ts";

test("with no evidence and no peers, nothing competes with the specialist's own prompt", async () => {
  const model = scriptedModel({ a: ["Done."] });
  await ask(await smallTeam([{ name: "a", grounding: [] }]), model);
  expect(model.calls[0].messages[1].content).toBe("Request:\nWhat now?");
});

test("a revision goes on from the draft's conversation, and the same text again is a hold", async () => {
  const model = scriptedModel({
    a: ["Mine [e1].", "Mine [e1].", { json: { reply: "Changed.", action: "revise" } }],
    b: [{ json: { a: { reason: "Too short.", verdict: "object" } } }],
  });
  const { turn } = await ask(await smallTeam(["a", { name: "b", critic: true }], { review: true, rounds: 1 }), model);
  const [draft, revision] = model.calls.filter(({ caller }) => caller === "a");
  expect(revision.messages).toEqual([
    ...draft.messages,
    { role: "assistant", content: "Mine [e1]." },
    { role: "user", content: expect.stringContaining("- b: Too short.") },
  ]);
  expect(turn.tasks.at(-1).output.reply.action).toBe("hold");
});
