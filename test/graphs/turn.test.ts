import { EventEmitter, once } from "node:events";
import { Command, END, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { PlenumError } from "../../contracts/errors.ts";
import { buildGraph } from "../../graphs/build-graph.ts";
import { runTurn } from "../../graphs/run-turn.ts";
import { scriptedModel } from "../../model/scripted-model.ts";
import { tool } from "../../tools/tool.ts";
import { chat } from "../support/graph-path.ts";
import { ask, failure, promptsOf, reviewModel, smallTeam } from "../support/small-team.ts";

const routed = () =>
  smallTeam(
    [
      { name: "bakery", examples: ["bread and cakes"] },
      { name: "garage", examples: ["cars and tyres"] },
    ],
    { route: "auto" },
  );

describe("routing", () => {
  test("consults whom the model names, in the team's order and in parallel, with the user's own words", async () => {
    const asked = new EventEmitter();
    const garageAsked = once(asked, "garage");
    const model = scriptedModel({
      supervisor: [{ json: { agents: ["garage", "bakery", "garage"] } }, "Both can help."],
      bakery: [() => garageAsked.then(() => "Buy rye [e1].")],
      garage: [() => asked.emit("garage") && "Check the oil [e2]."],
    });
    const { turn } = await ask(await routed(), model, { request: "Rye, and my car?" });
    model.assertDone();
    expect(turn.route).toEqual({ agents: ["bakery", "garage"], by: "model" });
    expect(promptsOf(model, "bakery")[0]).toContain("Request:\nRye, and my car?");
    expect(turn.answer).toBe(
      "Both can help.\n\n## bakery\n\nBuy rye [e1].\n\n## garage\n\nCheck the oil [e2].\n\n## Sources\n\n- bakery [e1]: bakery.md\n- garage [e2]: garage-notes.md",
    );
  });

  test("a request that fits nobody is told what the team can do, and is no failure", async () => {
    const { turn } = await ask(await routed(), scriptedModel({ supervisor: [{ json: { agents: [] } }] }));
    expect(turn).toMatchObject({ error: null, opinions: [], route: { agents: [] } });
    expect(turn.answer).toContain("**garage**: Knows garage.");
  });

  test("search stands in for an invalid route, and the turn says so", async () => {
    const model = scriptedModel({ supervisor: [{ json: { agents: ["nobody"] } }], garage: ["Swap them."] });
    const { turn } = await ask(await routed(), model, { request: "My tyres are worn." });
    expect(turn.route).toEqual({ agents: ["garage"], by: "search" });
    expect(turn.attention).toMatchObject([{ kind: "route_by_search" }]);
  });

  test("search does not stand in for a server that is down", async () => {
    const down = new PlenumError("model_unreachable", "Nothing listens.");
    const { turn } = await ask(await routed(), scriptedModel({ supervisor: [down] }), {
      request: "My tyres are worn.",
    });
    expect(turn).toMatchObject({ route: null, error: { code: "model_unreachable" } });
    expect(turn.answer).toContain("Nothing listens.");
  });

  test.each([
    [{ request: " \n" }, /request is empty/],
    [{ request: "x".repeat(200_001) }, /MAX_REQUEST_CHARACTERS/],
    [{ only: ["bakry"] }, /"bakry".*bakery, garage/],
  ])("refuses bad input %#", async (options, message) => {
    await expect(ask(await routed(), null, options)).rejects.toThrow(message);
  });
});

describe("failures", () => {
  test("one failed specialist costs only its own opinion", async () => {
    const { turn } = await ask(await smallTeam(["a", "b"]), scriptedModel({ a: [failure()], b: ["B stands."] }));
    expect(turn).toMatchObject({ error: null, summary: null, opinions: [{ status: "failed" }, { text: "B stands." }] });
    expect(turn.answer).toContain("The opinion of a failed. The server broke.");
  });

  test("a turn that nobody answers fails with the cause", async () => {
    const { turn } = await ask(await smallTeam(["a", "b"]), scriptedModel({ a: [failure()], b: [failure()] }));
    expect(turn.error).toEqual({ code: "model_failed", message: "No specialist answered. The server broke." });
  });

  test("a failed summary costs no opinion, and a cut one is kept and marked", async () => {
    const team = await smallTeam(["a", "b"]);
    const failed = await ask(team, scriptedModel({ a: ["A."], b: ["B."], supervisor: [failure()] }));
    expect(failed.turn).toMatchObject({
      error: null,
      summary: null,
      attention: [{ text: "The summary failed. The server broke." }],
    });
    const cut = await ask(
      team,
      scriptedModel({ a: ["A."], b: ["B."], supervisor: [{ text: "It costs $77 and", truncated: true }] }),
    );
    expect(cut.turn.summary).toBe("It costs $77 and");
    expect(cut.turn.attention.map(({ kind }) => kind).sort()).toEqual(["truncated", "unsupported_amount"]);
  });

  test("a draft outlives its failed stance call", async () => {
    const team = await smallTeam(["a"], { stances: ["yes", "no"] });
    const { turn } = await ask(team, scriptedModel({ a: ["A.", failure()] }));
    expect(turn).toMatchObject({ error: null, opinions: [{ status: "answered", text: "A.", stance: null }] });
    expect(turn.answer).toContain("The stance of a failed.");
  });

  test("a cancel stops the model calls, closes every task, and keeps finished opinions", async () => {
    const controller = new AbortController();
    const model = scriptedModel({ a: ["A."], b: [() => new Promise(() => {})] });
    const onEvent = ({ type }) => type === "task.finished" && controller.abort();
    const turn = await runTurn({
      team: await smallTeam(["a", "b"]),
      models: () => model,
      request: "Go",
      signal: controller.signal,
      onEvent,
    });
    expect(turn).toMatchObject({
      error: { code: "canceled" },
      opinions: [{ text: "A." }, { error: { code: "canceled" } }],
    });
    await expect.poll(() => model.calls.every(({ signal }) => signal.aborted)).toBe(true);
  });
});

test("summary: full gives one text in place of the opinions, which the turn still holds", async () => {
  const model = scriptedModel({ a: ["Alpha [e1]."], b: ["Beta [e1]."], supervisor: ["Alpha and beta."] });
  const { turn } = await ask(await smallTeam(["a", "b"], { summary: "full" }), model);
  expect(turn.answer).toBe("Alpha and beta.\n\n## Sources\n\n- a [e1]: a.md\n- b [e1]: b.md");
  expect(turn.opinions).toHaveLength(2);
  expect(promptsOf(model, "supervisor")[0]).not.toContain("60 words");
});

test("a follow-up remembers a specialist's own words and feedback, and reuses no evidence id", async () => {
  const team = await smallTeam(["a", "b"], { review: true, rounds: 1 });
  const first = await ask(team, reviewModel(team, { objects: (from) => from === "b" }), { request: "First question" });
  const model = scriptedModel({ a: ["Again."] });
  const { turn } = await ask(team, model, { request: "Second question", earlier: [first.turn], only: ["a"] });
  const [prompt] = promptsOf(model, "a");
  expect(prompt).toContain("Asked: First question\nYou answered: Version 1 by a.");
  expect(prompt).toContain("b objected: b on a in round 1.");
  expect(prompt).not.toContain("by b");
  expect(turn.opinions[0].evidence.map(({ id }) => id)).toEqual(["e4", "e5"]);
});

describe("as a LangGraph graph", () => {
  test("waits for a decision, turns an invalid one away, and goes on with a follow-up", async () => {
    const team = await smallTeam(["a"], { decision: true, stances: ["pay", "deny"] });
    const model = scriptedModel({ a: ["First.", { json: { stance: "pay" } }, "Second.", { json: { stance: "pay" } }] });
    const graph = buildGraph(team, { models: () => model, checkpointer: new MemorySaver() });
    const thread = { configurable: { thread_id: "one" } };

    expect((await graph.invoke(chat("A claim"), thread)).__interrupt__).toMatchObject([
      { value: { verdicts: ["pay", "deny"] } },
    ]);
    expect((await graph.invoke(chat("And the roof?"), thread)).turn).toMatchObject({
      index: 1,
      opinions: [{ text: "Second." }],
    });
    await expect(graph.invoke(new Command({ resume: "maybe" }), thread)).rejects.toThrow(
      /^"maybe" is not a verdict of this team. Use one of: pay, deny.$/,
    );
    const { turn } = await graph.invoke(new Command({ resume: { verdict: "deny", note: "Too late." } }), thread);
    expect(turn.decision).toMatchObject({ verdict: "deny", note: "Too late." });
    expect(promptsOf(model, "a")[2]).toContain("Asked: A claim\nYou answered (pay): First.");
  });

  test.each([
    ["deny", { verdict: "deny" }],
    [{ decisions: [{ type: "approve" }] }, { verdict: "pay" }],
    [{ decisions: [{ type: "reject", message: "Too late." }] }, { verdict: "deny", note: "Too late." }],
    [
      {
        decisions: [
          { type: "edit", edited_action: { name: "decide", args: { verdict: "pay", amount: "1,200", note: "" } } },
        ],
      },
      { verdict: "pay", amount: 1200 },
    ],
  ])("resumes with %j", async (resume, decision) => {
    const team = await smallTeam(["a"], { decision: true, stances: ["pay", "deny"] });
    const model = reviewModel(team);
    const graph = buildGraph(team, { models: () => model, checkpointer: new MemorySaver() });
    const thread = { configurable: { thread_id: "one" } };
    expect((await graph.invoke(chat("A claim"), thread)).__interrupt__[0].value).toMatchObject({
      action_requests: [{ name: "decide", args: { verdict: "pay" } }],
      review_configs: [{ action_name: "decide", allowed_decisions: ["approve", "edit", "reject"] }],
    });
    expect((await graph.invoke(new Command({ resume }), thread)).turn.decision).toMatchObject(decision);
  });

  const data = Buffer.from("The gutter broke.").toString("base64");
  const withBlock = (block) => ({ messages: [{ role: "user", content: [{ type: "text", text: "Read it." }, block] }] });

  test.each([
    { type: "file", mimeType: "text/plain", data, metadata: { filename: "claim.txt" } },
    { type: "file", source_type: "base64", mime_type: "text/plain", data, metadata: { filename: "claim" } },
    { type: "file", file: { filename: "claim.txt", file_data: `data:text/plain;base64,${data}` } },
    { type: "text-plain", text: "The gutter broke.", title: "claim" },
  ])("reads the file in a message's block %#", async (block) => {
    const model = scriptedModel({ a: ["Read."] });
    const { turn } = await buildGraph(await smallTeam(["a"]), { models: () => model }).invoke(withBlock(block));
    expect(turn).toMatchObject({ request: "Read it.", attachments: [{ name: "claim.txt" }] });
    expect(promptsOf(model, "a")[0]).toContain("The gutter broke.");
  });

  test.each([
    [{ type: "audio", mimeType: "audio/wav", data, metadata: { filename: "call.wav" } }, /call\.wav/],
    [{ type: "image_url", image_url: { url: "https://photos.example/roof.png" } }, /only a link/],
  ])("refuses a block that it cannot read, by name %#", async (block, message) => {
    const graph = buildGraph(await smallTeam(["a"]), { models: () => null });
    await expect(graph.invoke(withBlock(block))).rejects.toThrow(message);
  });

  test("review in the input turns it off for one turn, and a graph without it says where to find it", async () => {
    const team = await smallTeam(["a", "b"]);
    const model = reviewModel(team);
    const run = (built, review) =>
      buildGraph(team, { models: () => model, review: built }).invoke({ ...chat("Go"), review });
    expect((await run(true, false)).turn.review).toBeNull();
    await expect(run(false, true)).rejects.toThrow(/small_review/);
  });

  test("runs inside another graph, and hands its context to tools but not to the model", async () => {
    const run = (_args, { context }) => [
      { source: "crm", text: context.account === "acct-77" ? "A gold customer." : "Unknown." },
    ];
    const team = await smallTeam([
      { name: "a", grounding: [tool({ name: "crm", description: "Looks up.", schema: z.object({}), run })] },
    ]);
    const model = scriptedModel({ a: ["Gold [e1]."] });
    const outer = new StateGraph(MessagesAnnotation)
      .addNode("team", buildGraph(team, { models: () => model }))
      .addEdge(START, "team")
      .addEdge("team", END)
      .compile();
    const { messages } = await outer.invoke(chat("Who is it?"), { context: { account: "acct-77" } });
    expect(messages.map(({ type }) => type)).toEqual(["human", "ai"]);
    expect(promptsOf(model, "a")[0]).toContain("A gold customer.");
    expect(promptsOf(model, "a")[0]).not.toContain("acct-77");
  });
});
