import { tool as langChainTool } from "@langchain/core/tools";
import { Command, MemorySaver } from "@langchain/langgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { answerAction, ask, teamGraph } from "../../index.ts";
import { scriptedModel } from "../../model/scripted-model.ts";
import { promptsOf, smallTeam } from "../support/small-team.ts";
import { filing, ticketTool } from "../support/ticket-team.ts";

async function desk(names, settings = {}) {
  const ticket = ticketTool();
  const specialists = names.map((name) => ({ name, grounding: [], tools: [ticket.fileTicket] }));
  return { ...ticket, team: await smallTeam(specialists, { summary: "leads", ...settings }) };
}
const titlesOf = ({ actions }) => actions.map(({ args }) => args.title);
const calling = (...titles) => ({ calls: titles.map((title) => ({ name: "file_ticket", args: { title } })) });
const verdict = (on, verdict) => ({ json: { [on]: { verdict, reason: "Because." } } });

describe("a call of a tool that writes", () => {
  test("is told to the model and the reader as a proposal, with the arguments that would run", async () => {
    const { team, runs } = await desk(["a", "b"]);
    const sloppy = { calls: [{ name: "file_ticket", args: { title: "Leak", priority: null, extra: 1 } }] };
    const models = scriptedModel({ a: [{ calls: [{ name: "file_ticket" }] }, sloppy, "Proposed."], b: filing("Leak") });
    const turn = await ask(team, "The roof leaks.", { models });
    const args = { priority: "low", title: "Leak" };
    expect(turn.actions).toEqual([
      { id: expect.any(String), agent: "a", tool: "file_ticket", args, status: "proposed" },
    ]);
    expect(promptsOf(models, "a")[1]).toContain("Bad arguments");
    expect(promptsOf(models, "a")[2]).toContain("has not run");
    expect(turn.answer).toContain(
      `a proposed file_ticket with ${JSON.stringify(args)}. The team left it for a person to approve`,
    );
    expect(runs).toEqual([]);
  });

  test("makes no evidence of a figure that the model made up, and is kept from the independent check", async () => {
    const { team } = await desk(["a"], { stances: ["pay", "deny"] });
    const stance = { json: { stance: "pay" } };
    const models = scriptedModel({ a: [calling("Pay $9,870"), "I propose $9,870.", stance], supervisor: [stance] });
    const turn = await ask(team, "The roof leaks.", { models });
    expect(turn.opinions[0].flags.map(({ params }) => params.cause)).toEqual(["argument", "not_found"]);
    expect(promptsOf(models, "supervisor")[0]).not.toContain("file_ticket");
  });

  test("is proposed for a LangChain tool that says so, as one from LangChain's MCP adapter does", async () => {
    const ran = [];
    const made = (name, metadata) =>
      langChainTool(() => ran.push(name), { name, description: "Acts.", schema: z.object({}), metadata });
    const tools = [made("own", { writes: true }), made("mcp", { annotations: { readOnlyHint: false } }), made("reads")];
    const team = await smallTeam([{ name: "a", grounding: [], tools }]);
    const models = scriptedModel({ a: [{ calls: tools.map(({ name }) => ({ name })) }, "Done."] });
    expect((await ask(team, "Go.", { models })).actions.map(({ tool }) => tool)).toEqual(["own", "mcp"]);
    expect(ran).toEqual(["reads"]);
  });
});

describe("in review", () => {
  async function revise(...revision) {
    const { team } = await desk(["a", "b"], { review: true, rounds: 1 });
    const models = scriptedModel({
      a: [calling("Leak"), "First.", verdict("b", "agree"), ...revision, { json: { action: "revise", reply: "So." } }],
      b: ["Mine.", verdict("a", "object")],
    });
    return { models, turn: await ask(team, "The roof leaks.", { models }) };
  }

  test("a reviewer sees a proposal that the opinion does not cite, and so does its author when revising", async () => {
    const { models } = await revise("Second.");
    for (const prompt of [promptsOf(models, "b")[1], promptsOf(models, "a")[3]]) {
      expect(prompt).toMatch(/have not run.*\n- file_ticket {"priority":"low","title":"Leak"}/);
    }
  });

  test.each([
    ["makes no call keeps it", ["Second."], ["Leak"]],
    ["repeats the call leaves one", [calling("Leak"), "Second."], ["Leak"]],
    ["rewords the call replaces it", [calling("Roof leak"), "Second."], ["Roof leak"]],
    ["adds a call has both", [calling("Leak", "Mould"), "Second."], ["Leak", "Mould"]],
    ["is rejected changes nothing", [calling("Other"), "It costs $7,777."], ["Leak"]],
    ["fails changes nothing", [calling("Other"), new Error("Down.")], ["Leak"]],
  ])("a revision that %s", async (_, revision, titles) => {
    expect(titlesOf((await revise(...revision)).turn)).toEqual(titles);
  });

  test("a made-up sum in a proposal stays flagged for as long as the proposal stands", async () => {
    const { team } = await desk(["a", "b"], { review: true, rounds: 1 });
    const flagsAfter = async (...revision) => {
      const reply = { json: { action: "revise", reply: "So." } };
      const a = [calling("Pay $9,870"), "First.", verdict("b", "agree"), ...revision, reply];
      const models = scriptedModel({ a, b: ["Mine.", verdict("a", "object")] });
      const [{ text, flags }] = (await ask(team, "The roof leaks.", { models })).opinions;
      return [text, flags.length];
    };
    expect(await flagsAfter("Second.")).toEqual(["Second.", 1]);
    expect(await flagsAfter(calling("Pay"), "Second.")).toEqual(["Second.", 0]);
  });

  test("the reader is told of a proposal whose author has since changed its stance", async () => {
    const { team } = await desk(["a", "b"], { review: true, rounds: 1, stances: ["pay", "deny"] });
    const [pay, deny] = ["pay", "deny"].map((stance) => ({ json: { stance, action: "revise", reply: "So." } }));
    const models = scriptedModel({
      a: [calling("Pay it"), "First.", pay, verdict("b", "agree"), "Second.", deny],
      b: ["Mine.", deny, verdict("a", "object")],
      supervisor: [deny],
    });
    expect((await ask(team, "The roof leaks.", { models })).answer).toContain(
      "a proposed file_ticket while it said pay",
    );
  });
});

test("a program approves an action of `ask` once, however often it is told to", async () => {
  const { team, runs } = await desk(["a"]);
  const models = scriptedModel({ a: filing("Leak", "Mould") });
  const turn = await ask(team, "The roof leaks.", { models });
  const [leak, mould] = turn.actions.map(({ id }) => id);
  const yes = { approve: true, by: "ana", caller: "bo", context: { tenant: 7 }, models };
  const [approved, twin] = await Promise.all(
    [turn, structuredClone(turn)].map((copy) => answerAction(team, copy, leak, yes)),
  );
  expect(twin).toEqual(approved);
  const answered = await answerAction(team, approved, mould, { approve: false, models });
  expect(answered.actions).toMatchObject([{ status: "done", by: "ana" }, { status: "rejected" }]);
  await expect(answerAction(team, answered, mould, yes)).rejects.toMatchObject({ code: "conflict" });
  expect(runs).toMatchObject([{ task: { key: leak, caller: "bo", context: { tenant: 7 } } }]);

  await ask(team, "Is it filed?", { models, earlier: [answered] });
  expect(promptsOf(models, "a").at(-1)).toMatch(
    /Approved and done: .*Leak.*Rejected, and not run: .*Mould.*Filed as T-1/s,
  );
});

describe("under a checkpointer", () => {
  async function interrupted(settings = {}, run = {}) {
    const { team, runs } = await desk(["a"], settings);
    const models = scriptedModel({ a: filing("Leak", "Mould") });
    const graph = await teamGraph(team, { models, checkpointer: new MemorySaver() });
    const config = { configurable: { thread_id: "t" }, ...run };
    const say = (content) => graph.invoke({ messages: [{ role: "user", content }], context: { tenant: 7 } }, config);
    const state = await say("The roof leaks.");
    return {
      runs,
      state,
      say,
      resume: (resume, more = {}) => graph.invoke(new Command({ resume }), { ...config, ...more }),
    };
  }
  const statusesOf = ({ turn }) => turn.actions.map(({ status }) => status);

  test.each([
    ["approve", ["done", "done"]],
    ["reject", ["rejected", "rejected"]],
    [{ approve: false }, ["rejected", "rejected"]],
    [{ decisions: [{ type: "reject", message: "No." }, { type: "approve" }] }, ["rejected", "done"]],
  ])("the graph waits, and takes %j", async (answer, statuses) => {
    const { runs, state, resume } = await interrupted();
    expect(state.__interrupt__[0].value.action_requests).toMatchObject([
      { args: { title: "Leak" } },
      { name: "file_ticket" },
    ]);
    expect(runs).toEqual([]);
    expect(statusesOf(await resume(answer))).toEqual(statuses);
    expect(runs.map(({ task }) => task.context)).toEqual(
      statuses.flatMap((each) => (each === "done" ? { tenant: 7 } : [])),
    );
  });

  test("the decision comes first, a wrong answer spoils nothing, and two resumes at once run a call once", async () => {
    const { runs, state, resume } = await interrupted({ decision: true });
    expect((await resume("approve")).turn.decision.verdict).toBe("approve");
    for (const wrong of ["yes", { approve: ["nope"] }, { decisions: [{ type: "approve" }] }]) {
      await expect(resume(wrong)).rejects.toThrow(/no answer|no action/);
    }
    expect(runs).toEqual([]);
    const answer = { approve: [state.turn.actions[0].id], by: "ana" };
    const [first] = await Promise.all([resume(answer), resume(answer)]);
    expect([statusesOf(first), runs.length]).toEqual([["done", "rejected"], 1]);
    expect(first.messages.at(-1).content).toContain("Filed as T-1.");
  });

  test.each([
    [{}, { tenant: 7 }],
    [{ tenant: 8 }, { tenant: 8 }],
  ])("with %j as the run's context, the tool gets %j", async (context, expected) => {
    const { runs, resume } = await interrupted({}, { context });
    await resume("approve");
    expect(runs[0].task.context).toEqual(expected);
  });

  test("a call that was proposed with the run's own context does not run without one", async () => {
    const { runs, resume } = await interrupted({}, { context: { tenant: 8 } });
    await expect(resume("approve", { context: {} })).rejects.toThrow("Resume with that context");
    expect(runs).toEqual([]);
    expect(statusesOf(await resume("approve"))).toEqual(["done", "done"]);
  });

  test("a new message runs nothing, and the next turn's calls wait in their turn", async () => {
    const { runs, say } = await interrupted();
    const next = await say("Are you sure?");
    expect([next.__interrupt__.length, statusesOf(next), runs]).toEqual([1, ["proposed", "proposed"], []]);
  });
});
