import { expect, test } from "vitest";
import { scriptedModel } from "../../../model/scripted-model.ts";
import { ask, smallTeam } from "../../support/small-team.ts";

async function routingPrompt(specialists, request) {
  const model = scriptedModel({ supervisor: [{ json: { agents: [] } }] });
  const { turn } = await ask(await smallTeam(specialists, { route: "auto" }), model, { request });
  expect(turn.route).toEqual({ agents: [], by: "model" });
  return model.calls[0].messages.map(({ content }) => content);
}

test("search's matches are a hint beside the request, and the instructions do not change with it", async () => {
  const specialists = [
    { name: "bakery", examples: ["bread", "long ".repeat(100)] },
    { name: "garage", examples: ["tyres"] },
  ];
  const [system, user] = await routingPrompt(specialists, "Which tyres?");
  expect(user).toBe("Keyword matches:\ngarage: match\nRequest:\nWhich tyres?");
  expect(system).toContain('- bakery: Knows bakery. "bread"\n');
  expect(await routingPrompt(specialists, "Hello")).toEqual([system, "Keyword matches: none\nRequest:\nHello"]);
});

test("worked examples need no examples from the team, and name no critic", async () => {
  const [system] = await routingPrompt(["solo", { name: "judge", critic: true }], "Hello");
  expect(system).toContain('Request:\n(something for solo)\n{"agents":["solo"]}');
  expect(system).not.toMatch(/judge|undefined/);
});
