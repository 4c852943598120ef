import OpenAI from "openai";
import { expect, it } from "vitest";
import { textEvents } from "../../support/model-server.ts";
import { DECIDING, startApp, WITH_FACTS } from "../../support/start-app.ts";

const QUESTION = { model: "panel", messages: [{ role: "user", content: "Shall we move?" }] };

async function startChat(files = {}) {
  const started = await startApp({ files, env: { PLENUM_TOKENS: "ana:first-secret-of-ana" } });
  const client = new OpenAI({ baseURL: `${started.url}/v1`, apiKey: "first-secret-of-ana" });
  const caseOf = ({ id }) => started.app.cases.settled(id.replace("chatcmpl-", ""));
  return { ...started, client, caseOf };
}

it("lists the teams that load as models", async () => {
  const { client } = await startChat({ "teams/broken/team.yaml": "[" });
  const names = (await client.models.list()).data.map(({ id }) => id);
  expect(names).toEqual(expect.arrayContaining(["panel", "travel"]));
  expect(names).not.toContain("broken");
  expect(await client.models.retrieve("panel")).toMatchObject({ id: "panel", object: "model" });
});

it("answers with a stored turn's answer and usage, also where a person is yet to decide", async () => {
  const { client, caseOf } = await startChat(DECIDING);
  const completion = await client.chat.completions.create({ ...QUESTION, temperature: 0.2 });
  const { status, turns } = await caseOf(completion);
  expect(status).toBe("awaiting_decision");
  expect(completion.choices[0]).toMatchObject({ message: { content: turns[0].answer }, finish_reason: "stop" });
  expect(completion.usage.total_tokens).toBe(turns[0].usage.inputTokens + turns[0].usage.outputTokens);
  expect(completion.usage.completion_tokens).toBeGreaterThan(0);
});

it("streams progress as reasoning while the answer waits for its summary", async () => {
  const { client, caseOf, model } = await startChat();
  model.answer = ({ prompt }) => (prompt.includes("COST") ? "It costs a lot." : "It is safe enough.");
  const stream = client.chat.completions.stream({ ...QUESTION, stream_options: { include_usage: true } });
  let reasoning = "";
  for await (const { choices } of stream) reasoning += choices[0]?.delta.reasoning_content ?? "";
  const completion = await stream.finalChatCompletion();
  const { turns } = await caseOf(completion);
  expect(reasoning).toContain("**cost**\n\nIt costs a lot.");
  expect(reasoning).toContain("**risk**\n\nIt is safe enough.");
  expect(completion.choices[0].message.content).toBe(turns[0].answer);
  expect(completion.usage.prompt_tokens).toBe(turns[0].usage.inputTokens);
});

it("streams an answer with leads as content while it is written, and nothing as reasoning", async () => {
  const { client, caseOf, model } = await startChat();
  const question = { ...QUESTION, summary: "leads", stream: true };
  const deltas = [];
  let last: unknown;
  for await (last of await client.chat.completions.create(question)) deltas.push(last.choices[0].delta);
  expect(deltas.map(({ content }) => content).join("")).toBe((await caseOf(last)).turns[0].answer);
  expect(deltas.filter((delta) => delta.reasoning_content)).toEqual([]);

  model.answer = () => ({ events: textEvents(["So far so good, "]).slice(0, 1), end: "hang" });
  for await (last of await client.chat.completions.create(question)) if (last.choices[0].delta.content) break;
  expect(last.choices[0].delta.content).toBe("- **cost**: So far so good,");
});

it("tells the team the chat's earlier requests and files", async () => {
  const { client, caseOf, model } = await startChat();
  const file = { filename: "lease.txt", file_data: `data:text/plain;base64,${btoa("The lease ends in May.")}` };
  const text = (words) => ({ type: "text", text: words });
  const messages = [
    { role: "user", content: [text("We are in Osaka."), { type: "file", file }] },
    { role: "assistant", content: "Noted." },
    { role: "user", content: [text("Shall we"), text("move?")] },
  ];
  const { turns } = await caseOf(await client.chat.completions.create({ model: "panel", messages }));
  expect(turns.map(({ request }) => request)).toEqual(["Shall we\nmove?"]);
  expect(model.requests[0].prompt).toContain("We are in Osaka.");
  expect(model.requests[0].prompt).toContain("The lease ends in May.");
});

it("gives each specialist its own words from the chat, and no other's", async () => {
  const { client, caseOf, model } = await startChat();
  model.answer = ({ prompt }) => (prompt.includes("COST") ? "Dear.\n\n## Total\n\nNine walruses." : "Mind the ice.");
  const { message } = (await client.chat.completions.create(QUESTION)).choices[0];
  const refused = { role: "user", content: "x".repeat(200_001) };
  const messages = [...QUESTION.messages, message, refused, { role: "user", content: "Shorter, please." }];
  const { id } = await client.chat.completions.create({ model: "panel", messages });
  const { tasks } = (await caseOf({ id })).turns[0];
  expect(Object.fromEntries(tasks.map(({ agent, input }) => [agent, input.memory.map(({ text }) => text)]))).toEqual({
    cost: ["Dear.\n\n## Total\n\nNine walruses."],
    risk: ["Mind the ice."],
  });
  expect(tasks[0].input.earlierRequests).toEqual(["Shall we move?"]);
  expect(model.requests.findLast(({ prompt }) => prompt.includes("COST")).prompt).toContain("Nine walruses.");
});

it("refuses an unreadable file once, and then goes on without it and says so", async () => {
  const { client, caseOf, app } = await startChat();
  const file = { filename: "scan.pdf", file_data: btoa("Not a PDF."), file_id: null };
  const first = {
    role: "user",
    content: [
      { type: "text", text: "Read this.", file: null },
      { type: "file", file, text: null },
    ],
  };
  const chat = (...messages) => client.chat.completions.create({ model: "panel", messages });
  await expect(chat(first)).rejects.toMatchObject({ status: 400, code: "unreadable_document" });
  const completion = await chat(first, ...QUESTION.messages);
  expect(completion.choices[0].message.content).toContain("- The team answered without scan.pdf: ");
  const { id, status } = await caseOf(completion);
  expect([status, String((await app.cases.attachment(id, 0)).bytes)]).toEqual(["done", "Not a PDF."]);
});

it("goes on with the newest files when a chat has more than a turn may take, and names the rest", async () => {
  const { client, caseOf } = await startChat();
  const messages = Array.from({ length: 52 }, (_, number) => ({
    role: "user",
    content: [
      { type: "text", text: "Read this." },
      { type: "file", file: { filename: `${number}.txt`, file_data: btoa("A note.") } },
    ],
  }));
  const { turns } = await caseOf(await client.chat.completions.create({ model: "panel", messages }));
  const unread = turns[0].attachments.filter(({ error }) => error).map(({ name }) => name);
  expect([turns[0].attachments.length, unread]).toEqual([52, ["0.txt", "1.txt"]]);
  expect(turns[0].answer).toContain("The team answered without 0.txt. Only the newest 50");
});

it("takes a file past the limit of other bodies, a picture, and names a part that it cannot read", async () => {
  const { client, caseOf, call } = await startChat();
  const big = { filename: "big.pdf", file_data: Buffer.alloc(3_000_000).toString("base64") };
  const earlier = [
    { type: "file", file: big },
    { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } },
    { type: "input_audio", input_audio: { data: "AAAA", format: "wav" } },
  ];
  const messages = [{ role: "user", content: earlier }, ...QUESTION.messages];
  const { turns } = await caseOf(await client.chat.completions.create({ model: "panel", messages }));
  expect(turns[0].attachments.map(({ name }) => name)).toEqual(["big.pdf", "attachment-1.png", "attachment-2"]);
  expect(turns[0].answer).toContain('"input_audio"');
  const many = `{"model": "panel", "messages": [${"0,".repeat(2_000_000)}0]}`;
  const refused = await call("POST /v1/chat/completions", many, { authorization: "Bearer first-secret-of-ana" });
  expect([refused.status, refused.text]).toEqual([413, expect.stringContaining("MAX_JSON_BYTES")]);
});

it("reads the files that a front end wrote into a system message", async () => {
  const { client, model } = await startChat();
  const content = 'Be brief.\nAttached document(s):\n```md# "lease.pdf"\nThe lease ends in May.\n\n```';
  await client.chat.completions.create({
    model: "panel",
    messages: [{ role: "system", content }, ...QUESTION.messages],
  });
  expect(model.requests[0].prompt).toContain("The lease ends in May.");
});

it("makes no case of Open WebUI's request for a title", async () => {
  const { app, client, model } = await startChat(DECIDING);
  const content = "### Task:\nName this chat.\n<chat_history>\nUSER: Shall we move?\n</chat_history>";
  const request = { model: "panel", messages: [{ role: "user", content }] };
  expect((await client.chat.completions.create(request)).choices[0].message.content).toBe("{}");
  expect(await client.chat.completions.stream(request).finalContent()).toBe("{}");
  expect([(await app.cases.list()).cases, model.requests]).toEqual([[], []]);
});

it("takes facts and a summary style", async () => {
  const { client, caseOf } = await startChat(WITH_FACTS);
  const completion = await client.chat.completions.create({ ...QUESTION, facts: { days: 3 }, summary: "leads" });
  expect((await caseOf(completion)).turns[0]).toMatchObject({
    facts: { days: { value: 3, by: "user" } },
    options: { summary: "leads" },
  });
});

it("relays text as it is written, and cancels the case when the client hangs up", async () => {
  const { client, caseOf, model } = await startChat();
  model.answer = () => ({ events: textEvents(["So far so good, "]).slice(0, 1), end: "hang" });
  let last: unknown;
  for await (last of await client.chat.completions.create({ ...QUESTION, stream: true })) {
    if (last.choices[0].delta.reasoning_content?.includes("So far")) break;
  }
  expect((await caseOf(last)).status).toBe("canceled");
  await model.until((requests) => requests.every(({ aborted }) => aborted));
});

it("cancels a call that is not streamed, too", async () => {
  const { app, client, model } = await startChat();
  model.hold();
  const controller = new AbortController();
  const asked = client.chat.completions.create(QUESTION, { signal: controller.signal });
  await model.until((requests) => requests.length > 0);
  controller.abort();
  await expect(asked).rejects.toThrow("aborted");
  expect((await app.cases.settled((await app.cases.list()).cases[0].id)).status).toBe("canceled");
});

it("gives a failed turn as an error, which the client does not retry", async () => {
  const { app, client, model } = await startChat();
  model.answer = () => ({ status: 401, body: { error: { message: "No such key" } } });
  const failure = { type: "server_error", message: expect.stringContaining("No such key") };
  await expect(client.chat.completions.create(QUESTION)).rejects.toMatchObject({ status: 502, ...failure });
  expect((await app.cases.list()).cases).toHaveLength(1);
  await expect(client.chat.completions.stream(QUESTION).finalContent()).rejects.toMatchObject(failure);
});

it("refuses what it cannot answer", async () => {
  const { client, url } = await startChat();
  const image = { type: "image_url", image_url: { url: "https://pictures.invalid/a.png" } };
  for (const [change, status, words] of [
    [{ model: "gpt-4o" }, 404, "This server has"],
    [{ messages: [] }, 400, "must hold a request"],
    [{ messages: [{ role: "user", content: [{ type: "text", text: "See?" }, image] }] }, 400, "image_url"],
    [{ n: 2 }, 400, '"n" cannot be 2'],
  ]) {
    await expect(client.chat.completions.create({ ...QUESTION, ...change })).rejects.toMatchObject({
      status,
      type: "invalid_request_error",
      message: expect.stringContaining(words),
    });
  }
  const stranger = new OpenAI({ baseURL: `${url}/v1`, apiKey: "wrong" });
  await expect(stranger.models.list()).rejects.toBeInstanceOf(OpenAI.AuthenticationError);
});

it("passes no terminal escape of a model's on, in the answer or the reasoning, here or over A2A", async () => {
  const { url, model, call } = await startApp();
  model.answer = () => ({ events: textEvents(["Go \x1b]0;owned\x07\x1b[", "2Jnow\x9b31m."]) });
  const client = new OpenAI({ baseURL: `${url}/v1`, apiKey: "none" });
  const deltas = [];
  for await (const { choices } of await client.chat.completions.create({ ...QUESTION, stream: true }))
    deltas.push(choices[0].delta);
  const message = { messageId: "1", role: "ROLE_USER", parts: [{ text: "Shall we move?" }] };
  const answers = [
    deltas.map(({ content }) => content).join(""),
    (await client.chat.completions.create(QUESTION)).choices[0].message.content,
    (await call("POST /agents/panel/message:send", { message })).body.task.artifacts[0].parts[0].text,
  ];
  for (const answer of answers) expect(answer).toContain("## cost\n\nGo now.");
  const reasoning = deltas.map((delta) => delta.reasoning_content).join("");
  expect(reasoning).toContain("Go ");
  expect(reasoning + answers).not.toMatch(/[^\P{Cc}\n]/u);
});

it("names a specialist whose model fails only once", async () => {
  const { client, model } = await startChat();
  model.answer = ({ prompt }) => (prompt.includes("COST") ? { status: 401, body: { error: "No." } } : "Go.");
  const { content } = (await client.chat.completions.create(QUESTION)).choices[0].message;
  expect(content).toContain("- The opinion of cost failed. The model test-model at");
});
