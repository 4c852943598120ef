import { expect, test } from "vitest";
import { DECIDING, startApp } from "../../support/start-app.ts";
import { frameworkReply, runPeer, shibuyaToAsakusa } from "./run-peer.ts";

const env = { PLENUM_TOKENS: "python:the-secret-of-python" };

test.each([
  ["sdk-1 sdk_1_client", "JSONRPC"],
  ["sdk-1 sdk_1_client", "HTTP+JSON"],
  ["sdk-0.3 sdk_03_client", "JSONRPC"],
  ["sdk-0.3 sdk_03_client", "HTTP+JSON"],
])("%s over %s asks a team, decides, follows up and cancels", async (command, binding) => {
  const { url, app } = await startApp({ files: DECIDING, env });
  const { id, ...seen } = await runPeer(command, [`${url}/agents/panel`, "the-secret-of-python", binding]);
  const { turns } = await app.cases.get(id);
  expect(seen).toEqual({
    answer: turns[0].answer,
    states: ["input-required", "completed", "canceled"],
    scheme: "Bearer",
  });
  expect(turns).toMatchObject([{ decision: { verdict: "approve", by: "python" } }, { request: "And next year?" }]);
});

test.each(["sdk-1", "sdk-0.3"])("FastA2A's client in %s asks a specialist", async (environment) => {
  const { url, app } = await startApp({ env });
  const { id, answer } = await runPeer(`${environment} fasta2a_client`, [
    `${url}/agents/panel.cost`,
    "the-secret-of-python",
  ]);
  expect(await app.cases.get(id)).toMatchObject({ status: "done", turns: [{ answer }] });
});

test("Agent Framework's coordinator uses the four travel specialists as its tools", async () => {
  const names = ["sightseeing", "packing", "transport", "budget"];
  const request = "A rainy afternoon with a child, from Shibuya to Asakusa, on 10,000 yen.";
  const { url, app, model } = await startApp();
  model.answer = (call) => {
    if (call.schema?.properties.facts) return shibuyaToAsakusa(call.schema);
    if (!call.system.includes("COORDINATOR")) return undefined;
    const results = call.body.messages.filter(({ role }) => role === "tool").map(({ content }) => content);
    const tool_calls = call.body.tools.map(({ function: { name } }) => ({
      id: name,
      type: "function",
      function: { name, arguments: JSON.stringify({ task: request }) },
    }));
    return frameworkReply(call, results.length ? { content: results.join("\n") } : { tool_calls });
  };
  const urls = names.map((name) => `${url}/agents/travel.${name}`);
  const { answer, streamed, context } = await runPeer("sdk-1 framework_coordinator", [request, ...urls]);
  expect(answer.match(/^## (\w+)\n\nHere is what the evidence shows/gm).map((each) => each.split(/\s/)[1])).toEqual(
    names,
  );
  expect(answer).toContain("Ginza Line");
  const { turns } = await app.cases.get(context);
  expect(turns.map((turn) => turn.request)).toEqual([request, "And the day after?"]);
  expect(streamed.startsWith(turns[1].answer)).toBe(true);
});
