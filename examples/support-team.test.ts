import assert from "node:assert/strict";
import { test } from "node:test";
import { ask } from "plenum-agents";
import { scriptedModel } from "plenum-agents/testing";
import { support } from "./support-team.ts";

test("an invented refund is flagged", async () => {
  const model = scriptedModel({
    shipping: [
      { calls: [{ name: "transit_days", args: { country: "DE" } }] },
      "It shipped on 3 May [e1] and takes 2 days [e2]. We owe you $50.",
    ],
  });
  const turn = await ask(support, "Where is my order?", { models: model, context: { customerId: "c1" } });

  model.assertDone();
  assert.deepEqual(
    turn.opinions[0]?.flags.map(({ kind }) => kind),
    ["unsupported_amount"],
  );
});
