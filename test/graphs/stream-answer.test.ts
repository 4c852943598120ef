import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { applyTurnEvent, startTurn } from "../../contracts/apply-event.ts";
import { emptyOutput } from "../../contracts/task.ts";
import { buildGraph } from "../../graphs/build-graph.ts";
import { opinionsIn } from "../../graphs/compose-answer.ts";
import { planTurn } from "../../graphs/plan-turn.ts";
import { reportOn } from "../../graphs/report.ts";
import { closeTurn, taskFinished } from "../../graphs/stop-turn.ts";
import { followAnswer } from "../../graphs/stream-answer.ts";
import { scriptedModel } from "../../model/scripted-model.ts";
import { tool } from "../../tools/tool.ts";
import { ask, failure, reviewModel, smallTeam } from "../support/small-team.ts";

const WITHDRAWN = "\n\n*The text above is withdrawn.*\n\n";
const INPUT = { nextEvidence: 1 };
const lookup = tool({ name: "lookup", description: "Looks up.", schema: z.object({}), run: () => "Found." });
const bare = (name, more = {}) => ({ name, grounding: [], ...more });
const PAIR = await smallTeam([bare("ann"), bare("bob")], { summary: "leads" });

/** A turn whose events the test makes. Each method gives what an append-only reader has been sent so far. */
function play(team, agents = team.specialists.map(({ name }) => name)) {
  let turn = startTurn(planTurn({ team, models: () => ({ name: "model" }), request: "What now?" }));
  let sent = "";
  const nextPiece = followAnswer();
  const send = (...events) => {
    for (const event of events) {
      turn = applyTurnEvent(turn, event);
      const piece = nextPiece(turn, event);
      if (piece) sent += piece.withdrawal + piece.text;
    }
    return sent;
  };
  const ids = (agent) => ({ taskId: agent, agent });
  send({ type: "route.decided", route: { agents, by: "all" }, usage: turn.usage });
  send(...agents.map((agent) => ({ type: "task.started", ...ids(agent), kind: "draft", round: 0, input: INPUT })));
  return {
    send,
    turn: () => turn,
    say: (agent, text) => send({ type: "text.delta", ...ids(agent), text }),
    reset: (agent) => send({ type: "text.reset", ...ids(agent) }),
    finish(agent, flags = []) {
      const { text, evidence } = turn.tasks.find(({ id }) => id === agent).live;
      const opinion = { agent, status: "answered", text, stance: null, evidence, flags, error: null };
      return send(taskFinished(ids(agent), { ...emptyOutput(INPUT), opinion }, []));
    },
    fail: (agent) =>
      send(taskFinished(ids(agent), { ...emptyOutput(INPUT), error: { code: "model_failed", message: "Down." } }, [])),
    end: () => send({ type: "turn.finished", ...reportOn(turn, null), at: "now" }),
  };
}

it("gives the leads and then the opinions in the team's order, whoever writes first", () => {
  const { say, finish, end, turn } = play(PAIR);
  expect(say("bob", "Take a coat. It is cold")).toBe("");
  expect(say("ann", "Go to")).toBe("- **ann**: Go to");
  const leads = "- **ann**: Go to Ueno.\n- **bob**: Take a coat.";
  expect(say("ann", " Ueno. Then rest.")).toBe(`${leads}\n\n## ann\n\nGo to Ueno. Then rest.`);
  expect(finish("ann", [{ kind: "truncated", detail: "It was cut off." }])).toMatch(
    /## bob\n\nTake a coat. It is cold$/,
  );
  finish("bob");
  expect(end()).toBe(turn().answer);
  expect(turn().answer).toMatch(/It is cold\n\n## Needs attention\n\n- .*cut off/);
  expect(opinionsIn(turn().answer, turn()).at(-1).text).toBe("Take a coat. It is cold");
});

it("withdraws nothing, however harmless texts are cut into pieces and interleaved", () => {
  const words = ["Go", " to Ueno", ". ", "!", "\n", "\n\n", "## Plan\n", "- ", "12. ", "Steps:", " [e1]", "[e1, e2]"];
  const more = [
    " says",
    " (e2)",
    " (see map)",
    "According to e1",
    ", and",
    " p.m. ",
    "3",
    "**",
    "雨です。",
    "[e1]によると",
  ];
  const marks = [" ~5", " `a`", "\n```\n", " a < b", " [map](https://example.com)", "[Source: e1, page 2]"];
  const text = fc.array(fc.constantFrom(...words, ...more, ...marks), { minLength: 1, maxLength: 14 });
  const steps = fc.array(fc.tuple(fc.nat(1), fc.integer({ min: 1, max: 4 })), { minLength: 60, maxLength: 120 });
  const property = fc.property(text, text, steps, (first, second, pieces) => {
    const { say, finish, end, turn } = play(PAIR);
    const left = [first, second].map((parts) => [...(parts.join("").trimStart() || "Go")]);
    for (const [who, size] of [...pieces, [0, 999], [1, 999]]) {
      if (left[who].length === 0) continue;
      say(["ann", "bob"][who], left[who].splice(0, size).join(""));
      if (left[who].length === 0) finish(["ann", "bob"][who]);
    }
    expect(end()).toBe(turn().answer);
  });
  fc.assert(property, { seed: 1 });
});

it.each([
  "See <img src=x onerror=alert(1)> now.\nMore.",
  "Use `a`.\nSee <img\nsrc=x> now.",
  "```\ncode\n```\n![x](https://example.com/x.png)\nMore.",
  "See [this].\n\n[this]: javascript:alert(1)\nMore.",
])("never shows HTML, an image or a script link, at any point of %j", (text) => {
  const markdown = new MarkdownIt({ html: true });
  markdown.validateLink = () => true;
  const { say, finish, end, turn } = play(PAIR, ["ann"]);
  const seen = [...[...text].map((character) => say("ann", character)), finish("ann"), end()];
  for (const sent of seen) expect(markdown.render(sent)).not.toMatch(/<img|href=/);
  expect(seen.at(-1).split(WITHDRAWN).at(-1)).toBe(turn().answer);
});

describe("a draft that starts over", () => {
  it("goes on without a mark if it comes to the same words", () => {
    const { say, reset } = play(PAIR, ["ann"]);
    say("ann", "Go to");
    reset("ann");
    say("ann", "Go");
    expect(say("ann", " to Ueno.")).toBe("## ann\n\nGo to Ueno.");
  });

  it("is withdrawn if it differs, outside any code that it had begun, and a later chat reads only the new text", () => {
    const { say, reset, turn } = play(PAIR, ["ann"]);
    say("ann", "```\nold");
    reset("ann");
    const sent = say("ann", "New.");
    expect(sent).toBe(`## ann\n\n\`\`\`\nold\n\`\`\`${WITHDRAWN}## ann\n\nNew.`);
    expect(opinionsIn(sent, turn()).map(({ text }) => text)).toEqual(["New."]);
  });

  it("shows no words that only led up to a tool's call", async () => {
    const { say, reset } = play(await smallTeam([bare("ann", { tools: [lookup] })]));
    expect(say("ann", "Let me look that up.")).toBe("");
    reset("ann");
    expect(say("ann", "It is near. ".repeat(20))).toMatch(/^## ann\n\nIt is near/);
  });
});

describe("a specialist that fails", () => {
  it("before it writes is reported above the opinions, with nothing withdrawn", () => {
    const { say, fail, finish, end, turn } = play(PAIR);
    say("ann", "Go to Ueno. Then rest.");
    expect(fail("bob")).toBe("- **ann**: Go to Ueno.");
    finish("ann");
    expect(end()).toBe(turn().answer);
    expect(turn().answer).toMatch(/bob failed.*## ann/s);
  });

  it("after its words were shown has them withdrawn", () => {
    const { say, fail, finish, end, turn } = play(PAIR);
    say("ann", "Half a");
    say("bob", "Take a coat.");
    fail("ann");
    finish("bob");
    expect(end()).toBe(`- **ann**: Half a${WITHDRAWN}${turn().answer}`);
  });

  it("by being canceled has them withdrawn too", () => {
    const { say, send, turn } = play(PAIR, ["ann"]);
    say("ann", "Half a");
    const sent = send(...closeTurn(turn(), { code: "canceled", message: "Canceled." }));
    expect(sent).toBe(`## ann\n\nHalf a${WITHDRAWN}${turn().answer}`);
  });
});

describe("in a real run", () => {
  /** The pieces that were sent before the turn ended, and all of them joined. */
  function piecesOf([started, ...events]) {
    const nextPiece = followAnswer();
    let turn = startTurn(started);
    const pieces = events.map((event) => {
      turn = applyTurnEvent(turn, event);
      const piece = nextPiece(turn, event);
      return piece ? piece.withdrawal + piece.text : "";
    });
    return { early: pieces.slice(0, -1).join(""), whole: pieces.join("") };
  }

  it.each([
    [{ summary: "leads" }, /^- \*\*ann\*\*: Version 0 by ann\.\n.*## bob\n\nVersion 0 by bob/s],
    [{ summary: "leads", decision: true }, /^This is advice.*## bob/s],
    [{ summary: "brief" }, /^A summary\.$/],
    [{ summary: "full" }, /^A summary\.$/],
    [{ summary: "leads", review: true }, /^$/],
    [{ summary: "leads", stances: ["pay", "deny"] }, /^$/],
  ])("the pieces add up to the answer, with %j", async (settings, before) => {
    const team = await smallTeam(["ann", "bob"], settings);
    const { turn, events } = await ask(team, reviewModel(team));
    expect(piecesOf(events)).toEqual({ early: expect.stringMatching(before), whole: turn.answer });
  });

  it.each([
    "Add no fact or sum of your own. Go to Ueno.",
    "Go to Ueno.\n\nAdd no fact or sum of your own.\nThen rest.",
    "I have no timetable. Go to Ueno.",
    "I have no timetable.",
  ])("a copy of an instruction or a caveat is never sent, in %j", async (reply) => {
    const finding = { source: "map", text: "Ueno is near.", caveat: "I have no timetable." };
    const map = tool({ name: "map", description: "Has a map.", schema: z.object({}), run: () => [finding] });
    const { turn, events } = await ask(
      await smallTeam([{ name: "ann", grounding: [map] }]),
      scriptedModel({ ann: [reply] }),
    );
    expect(turn.answer).not.toMatch(/Add no fact|timetable.*timetable/s);
    expect(piecesOf(events).whole).toBe(turn.answer);
  });

  it("the specialists start in the order in which they are read", async () => {
    const team = await smallTeam(["zoe", "ann", "max"], { summary: "leads" });
    const { events } = await ask(team, reviewModel(team));
    expect(events.filter(({ type }) => type === "task.started").map(({ agent }) => agent)).toEqual([
      "zoe",
      "ann",
      "max",
    ]);
  });

  it("the first lead waits for the caveat of a slower tool", async () => {
    const finding = { source: "map", text: "Ueno is near.", caveat: "I have no timetable." };
    const run = () => new Promise((resolve) => setTimeout(resolve, 50, [finding]));
    const slow = tool({ name: "slow", description: "Is slow.", schema: z.object({}), run });
    const team = await smallTeam(["ann", { name: "bob", grounding: [slow] }], { summary: "leads" });
    const { turn, events } = await ask(team, scriptedModel({ ann: ["Go. Now."], bob: ["Walk there."] }));
    expect(turn.answer).toMatch(/^I have no timetable/);
    expect(piecesOf(events).whole).toBe(turn.answer);
  });

  it.each([
    ["every specialist answers", "Take a coat."],
    ["one fails", failure()],
  ])("LangGraph's messages stream has the answer once, under its final id, when %s", async (_, reply) => {
    const model = scriptedModel({ ann: ["Go to Ueno. Then rest."], bob: [reply] });
    const graph = buildGraph(PAIR, { models: () => model });
    const input = { messages: [{ role: "user", content: "What now?" }] };
    const chunks = [];
    let state: unknown;
    for await (const [mode, data] of await graph.stream(input, { streamMode: ["messages", "values"] })) {
      if (mode === "values") state = data;
      else if (data[1].langgraph_node === "summarize") chunks.push(data[0]);
    }
    expect(chunks.length).toBeGreaterThan(1);
    expect(chunks.map(({ text }) => text).join("")).toBe(state.turn.answer);
    expect(new Set(chunks.map(({ id }) => id))).toEqual(new Set([state.messages.at(-1).id]));
  });
});

it.each([1, 2, 3, 7])("removes terminal escapes that arrive %i characters at a time, and withdraws nothing", (size) => {
  const text = "Take the \x1b[31mred\x1b[0m \x1b]0;title\x07boat. Go.\r\nIt is \x9b1m\u202equick";
  const { say, finish, end, turn } = play(PAIR);
  say("bob", "Yes. Do.");
  const sent = text.match(new RegExp(`.{1,${size}}`, "gs")).map((piece) => say("ann", piece));
  expect(sent.at(-1)).toContain("red boat. Go.\nIt is");
  finish("ann");
  finish("bob");
  expect(end()).toBe(turn().answer);
  expect(turn().answer).toMatch(/^- \*\*ann\*\*: Take the red boat\.\n.*red boat\. Go\.\nIt is quick\n/s);
});

it("leaves no tag that the removal of an escape has joined", () => {
  const { say, finish, end } = play(PAIR, ["ann"]);
  say("ann", "See <\x1b[0mimg src=x>.");
  finish("ann");
  expect(end()).toBe("## ann\n\nSee \\<img src=x>.");
});
