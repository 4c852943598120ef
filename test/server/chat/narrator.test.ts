import fc from "fast-check";
import { expect, it } from "vitest";
import { createNarrator } from "../../../server/chat/narrator.ts";

const start = (agent, kind = "draft") => ({ type: "task.started", taskId: agent, agent, kind });
const say = (taskId, text) => ({ type: "text.delta", taskId, text });
const reset = (taskId) => ({ type: "text.reset", taskId });
const finish = (taskId, output = {}) => ({ type: "task.finished", taskId, output: { critiques: [], ...output } });

it("relays the first writer at once, and the next when that one ends", () => {
  const events = [
    start("a"),
    start("b"),
    say("b", "One"),
    say("a", "Uno"),
    say("b", " two"),
    finish("b"),
    say("a", " dos"),
  ];
  expect(events.map(createNarrator())).toEqual(["", "", "**b**\n\nOne", "", " two", "\n\n**a**\n\nUno", " dos"]);
});

it("marks withdrawn text that was sent, and drops what was not", () => {
  const events = [start("a"), start("b"), say("a", "Old"), say("b", "Lost"), reset("a"), reset("b"), say("a", "New")];
  const text = [...events, say("b", "Kept"), finish("a")].map(createNarrator()).join("");
  expect(text).toBe("**a**\n\nOld\n\n*The text above is withdrawn.*\n\nNew\n\n**b**\n\nKept");
});

it("tells of verdicts and failures", () => {
  const critiques = [{ to: "b", verdict: "object", text: "Too dear." }];
  const events = [
    start("a", "critique"),
    finish("a", { critiques }),
    start("b"),
    finish("b", { error: { message: "Down" } }),
  ];
  expect(events.map(createNarrator()).join("")).toMatch(
    /a reviews\*\*\s+- Objects to b: Too dear\.\s+\*\*b\*\*\s+\*Failed: Down/,
  );
});

it("keeps each text whole, however they interleave", () => {
  const names = ["a", "b", "c"];
  const property = fc.property(fc.array(fc.constantFrom(...names)), (turns) => {
    const events = turns.flatMap((name, at) => [
      say(name, `${at};`),
      ...(turns.lastIndexOf(name) === at ? [finish(name)] : []),
    ]);
    const text = [...names.map((name) => start(name)), ...events].map(createNarrator()).join("");
    for (const name of new Set(turns)) {
      expect(text).toContain(`**${name}**\n\n${turns.map((each, at) => (each === name ? `${at};` : "")).join("")}`);
    }
  });
  fc.assert(property, { seed: 1 });
});
