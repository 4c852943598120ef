import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { DEFAULT_TEXT } from "../support/model-server.ts";
import { startApp } from "../support/start-app.ts";

const ROLE = { description: "약관을 읽습니다.", prompt: "약관을 읽으세요." };
const DESK = {
  title: "보상 심사",
  description: "청구를 심사합니다.",
  route: "all",
  decision: true,
  stances: ["pay", "deny"],
  labels: { pay: { ko: "지급" }, deny: { ko: "부지급" } },
  specialists: [
    { title: "법무", ...ROLE },
    { title: "심사", ...ROLE },
  ],
};
const REQUEST = "누수 사고입니다. 지급해야 하나요?";

async function startDesk() {
  const served = await startApp();
  const { body: team } = await served.call("POST /api/teams", DESK);
  return { ...served, team };
}

test("a team and its roles are made, and retitled, with no name", async () => {
  const { call, team } = await startDesk();
  expect(team).toMatchObject({ name: expect.stringMatching(/^team-/), title: "보상 심사" });
  expect((await call("POST /api/teams", DESK)).body.error.message).toContain('"보상 심사" already exists');
  expect((await call("POST /api/teams", { description: "x" })).body.error.message).toContain('"title" is required');

  const { name } = team.specialists.find(({ title }) => title === "법무");
  const title = { ko: "법무: 본사", en: "Legal" };
  const edited = await call(`PATCH /api/teams/${team.name}/specialists/${name}?version=${team.version}`, { title });
  expect(edited.body.specialists).toContainEqual(expect.objectContaining({ name, title }));
  const untitled = await call(`PATCH /api/teams/${team.name}?version=${edited.body.version}`, { title: null });
  expect(untitled.body).not.toHaveProperty("title");
});

test("a copy keeps its original's labels, and not its title", async () => {
  const { call } = await startApp();
  const { body } = await call("POST /api/teams", { name: "mine", description: "Mine.", copyOf: "claims" });
  expect([body.title, body.descriptions, body.labels.deny.ko]).toEqual([undefined, undefined, "부지급"]);
});

test("a chat keeps its language and each specialist's earlier words", async () => {
  const { call, app, team } = await startDesk();
  expect((await call(`GET /v1/models/${team.name}`)).body.name).toBe("보상 심사");
  const chat = (messages, stream = false) => call("POST /v1/chat/completions", { model: team.name, messages, stream });
  const asked = { role: "user", content: REQUEST };
  const { message } = (await chat([asked])).body.choices[0];
  expect(message.content).toContain("## 법무 (지급)");

  const { text } = await chat([asked, message, { role: "user", content: "OK?" }], true);
  expect(text).toMatch(/"reasoning_content":"\*\*(법무|심사)\*\*.*"content":"\*\*권고: 지급/s);
  const { turns } = await app.cases.get(/chatcmpl-([\w-]+)/.exec(text)[1]);
  expect(turns[0].tasks[0].input.memory).toMatchObject([{ text: DEFAULT_TEXT }]);
});

test("an A2A caller is asked for a decision in its language, and may give it so", async () => {
  const { call, team } = await startDesk();
  expect((await call(`GET /agents/${team.name}/.well-known/agent-card.json`)).body.name).toBe("보상 심사");
  async function send(part, taskId?) {
    const params = { message: { messageId: randomUUID(), role: "ROLE_USER", parts: [part], taskId } };
    const request = { jsonrpc: "2.0", id: 1, method: "SendMessage", params };
    return (await call(`POST /agents/${team.name}`, request, { "a2a-version": "1.0" })).body.result.task;
  }
  const { id, status, metadata } = await send({ text: REQUEST });
  expect(status.message.parts).toMatchObject([
    { text: expect.stringContaining("지급, 부지급") },
    { data: { verdicts: ["pay", "deny"] } },
  ]);
  await send({ data: { verdict: "부지급" } }, id);
  expect((await call(`GET /api/cases/${metadata.caseId}/export`)).text).toContain("**결정: 부지급**");
});
