import { expect, test } from "vitest";
import { z } from "zod";
import { scriptedModel } from "../../model/scripted-model.ts";
import { MESSAGES } from "./serve.ts";

const by = (caller: string) => ({ caller, prompt: () => MESSAGES });
const schema = z.object({ agents: z.array(z.enum(["legal"])) });

test("each caller follows its own script, and calls are recorded", async () => {
  const model = scriptedModel({
    supervisor: [{ json: { agents: ["legal"] } }],
    legal: [{ calls: [{ name: "payout" }] }, async ({ messages }) => `You asked: ${messages[1]?.content}`],
  });
  expect((await model.write(by("legal"))).calls).toMatchObject([{ name: "payout", args: {} }]);
  expect(await model.choose({ ...by("supervisor"), schema })).toEqual({ agents: ["legal"] });
  expect(() => model.assertDone()).toThrow("legal left 1 of its 2 steps unused");
  const pieces: string[] = [];
  await model.write({ ...by("legal"), onText: (text) => pieces.push(text) });
  expect([pieces.length, pieces.join("")]).toEqual([3, "You asked: Is it covered?"]);
  expect(model.calls.map(({ schema }) => schema?.type)).toEqual([undefined, "object", undefined]);
  model.assertDone();
});

test("one call too many fails, and is reported again at the end", async () => {
  const model = scriptedModel({});
  await expect(model.write(by("legal"))).rejects.toThrow("legal made call 1");
  expect(() => model.assertDone()).toThrow("legal made call 1");
});

test("an error is thrown, a choice is validated, and an abort ends a step that hangs", async () => {
  const model = scriptedModel({
    legal: [new Error("down"), { json: { agents: ["cook"] } }, () => new Promise(() => {})],
  });
  await expect(model.write(by("legal"))).rejects.toThrow("down");
  await expect(model.choose({ ...by("legal"), schema })).rejects.toMatchObject({ code: "model_invalid_reply" });
  const controller = new AbortController();
  const hanging = model.write({ ...by("legal"), signal: controller.signal });
  controller.abort("stop");
  await expect(hanging).rejects.toBe("stop");
});
