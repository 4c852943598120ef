import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { MessagesValue, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { expect, test } from "vitest";
import { support } from "../examples/support-team.ts";
import { ask, PlenumError, readDocument, stream, teamGraph } from "../index.ts";
import { scriptedModel } from "../model/scripted-model.ts";
import { reviewModel, smallTeam } from "./support/small-team.ts";
import { temporaryFolder } from "./support/temporary-folder.ts";

/** The packages that a script has loaded by its end. */
function packagesLoadedBy(script: string): string[] {
  const watching = `import { Session } from "node:inspector";
    const [session, urls] = [new Session(), []];
    session.connect();
    session.on("Debugger.scriptParsed", ({ params }) => urls.push(params.url));
    const plenum = await import("${new URL("../dist/index.js", import.meta.url)}");
    ${script};
    session.post("Debugger.enable");
    console.log(urls.join(" "));`;
  const urls = String(execFileSync(process.execPath, ["--input-type=module", "-e", watching]));
  return [...new Set(urls.match(/(?<=node_modules\/)[^/]+/g))];
}

test("the index loads nothing heavy, and a turn loads no database, MCP or OpenTelemetry", () => {
  const unneeded = /opentelemetry|modelcontextprotocol|libsql|kysely|pino/;
  expect(packagesLoadedBy("").join()).not.toMatch(new RegExp(`${unneeded.source}|langchain|express|a2a`));
  const loaded = packagesLoadedBy('await plenum.ask("travel", "From Shinjuku to Asakusa?")');
  expect(loaded).toContain("@langchain");
  expect(loaded.join()).not.toMatch(unneeded);
});

test("ask reads attachments from paths and from memory", async () => {
  const path = join(temporaryFolder({ "one.txt": "The first file." }), "one.txt");
  const attach = [path, { name: "two.md", bytes: Buffer.from("The second file.") }];
  const { answer } = await ask(await smallTeam(["a"]), "What do the files say?", { attach });
  expect(answer).toMatch(/The first file.*The second file/s);
});

test("bad input throws, and a failed run is a result", async () => {
  const team = await smallTeam(["a"]);
  await expect(ask("nobody", "Go?")).rejects.toMatchObject({ code: "unknown_team" });
  await expect(stream(team, " ").next()).rejects.toBeInstanceOf(PlenumError);
  const models = scriptedModel({ a: [new PlenumError("model_failed", "It broke.")] });
  expect((await ask(team, "Go?", { models })).error.code).toBe("model_failed");
});

test("stream gives the events that ask drains", async () => {
  const team = await smallTeam(["a"]);
  const [models, heard, streamed] = [reviewModel(team), [], []];
  await ask(team, "Go?", { models, onEvent: ({ type }) => heard.push(type) });
  for await (const { type } of stream(team, "Go?", { models })) streamed.push(type);
  expect([streamed[0], streamed.at(-1)]).toEqual(["turn.started", "turn.finished"]);
  expect(new Set(streamed)).toEqual(new Set(heard));
});

test("leaving the stream stops the model", async () => {
  const models = scriptedModel({ a: [() => new Promise(() => {})] });
  for await (const { type } of stream(await smallTeam(["a"]), "Go?", { models })) {
    if (type !== "evidence.found") continue;
    await expect.poll(() => models.calls.length).toBe(1);
    break;
  }
  await expect.poll(() => models.calls[0].signal.aborted).toBe(true);
});

test("inside another graph, a team's tools get its context, and its events reach the stream", async () => {
  const graph = new StateGraph(new StateSchema({ messages: MessagesValue }))
    .addNode("team", await teamGraph(support))
    .addEdge(START, "team")
    .compile();
  const options = { context: { customerId: "c2" }, streamMode: "custom", subgraphs: true };
  const events = [];
  for await (const [, event] of await graph.stream({ messages: ["Where is it?"] }, options)) events.push(event);
  expect(events.at(-1)).toMatchObject({ type: "turn.finished", answer: expect.stringContaining("Order 1043") });
});

test("a team's graph takes attachments", async () => {
  const graph = await teamGraph(await smallTeam(["a", "b"]));
  const attach = [await readDocument("note.txt", Buffer.from("The key is lost."))];
  const { turn } = await graph.invoke({ messages: ["Where is the key?"], only: ["b"], attach });
  expect(turn.opinions).toMatchObject([{ agent: "b", text: expect.stringContaining("The key is lost.") }]);
});

test("the docs show each example as its file has it", () => {
  const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");
  const docs = read("docs/library.md") + read("docs/mcp.md") + read("docs/review.md");
  const files = readdirSync(new URL("../examples", import.meta.url), { recursive: true, encoding: "utf8" });
  const examples = files.filter((file) => /\.(ts|yaml|md)$/.test(file));
  expect(examples.filter((file) => !docs.includes(`\n${read(`examples/${file}`)}\`\`\``))).toEqual([]);
  expect(docs.match(/^```ts$/gm)).toHaveLength(examples.filter((file) => file.endsWith(".ts")).length);
});
