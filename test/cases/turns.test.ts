import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { Case } from "../../contracts/case.ts";
import { readDocument } from "../../documents/read-document.ts";
import { defineTeam } from "../../team-files/define-team.ts";
import { findTeam } from "../../team-files/find-team.ts";
import { tool } from "../../tools/tool.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { expectSoundLog, largeFile, testCases } from "../support/test-cases.ts";

const file = (name, text) => ({ name, bytes: Buffer.from(text) });

function spyTeam() {
  const tasks = [];
  const run = (_, task) => {
    tasks.push(task);
    return [{ source: "spy", text: "Nothing new." }];
  };
  const spy = tool({ name: "spy", description: "Looks.", schema: z.object({}), run });
  return { tasks, team: { specialists: [{ name: "ann", description: "Ann.", prompt: "Ann.", grounding: [spy] }] } };
}

describe("turns", () => {
  test("a case is stored before it is acknowledged, and runs to its end", async () => {
    const { cases, open } = await testCases();
    const started = await cases.create({ team: "panel", request: "  Is it\nsafe?" });
    expect(started).toMatchObject({ turn: 0, after: 0, repeated: false });
    expect(started.case).toMatchObject({ team: "panel", title: "Is it safe?", status: "running" });
    const other = await open();
    expect((await other.get(started.case.id)).turns[0].request).toBe("  Is it\nsafe?");

    const done = Case.parse(await other.settled(started.case.id));
    expect(done.status).toBe("done");
    expect(done.turns[0].opinions.map(({ text }) => text)).toEqual(["So says ann.", "So says bob.", "So says cat."]);
    expect(done.turns[0].usage.calls).toBe(4);
    await expectSoundLog(cases, done.id);
  });

  test("a follow-up sees what another process did since the last one", async () => {
    const { cases, open, run } = await testCases();
    const { id } = await run();
    const other = await open();
    for (const [each, request] of [
      [cases, "Two?"],
      [other, "Three?"],
    ] as const) {
      await each.followUp(id, { request });
      await each.settled(id);
    }
    const before = await other.rename(id, "Renamed");
    const started = await cases.followUp(id, { request: "Four?" });
    expect(started).toMatchObject({ turn: 3, case: { title: "Renamed" } });
    expect(started.case.turns.slice(0, 3)).toEqual(before.turns);
    await cases.settled(id);
    await expectSoundLog(cases, id);
  });

  test("a follow-up remembers its own case, and no other", async () => {
    const { cases, run, overrides, callsOf } = await testCases();
    overrides.ann = () => "Mind the walrus.";
    const { id } = await run();
    overrides.ann = undefined;
    expect(await cases.followUp(id, { request: "And at night?" })).toMatchObject({ turn: 1 });
    expect((await cases.settled(id)).turns.map(({ index }) => index)).toEqual([0, 1]);
    await run();
    const mentions = callsOf("ann").map(({ messages }) => JSON.stringify(messages).includes("walrus"));
    expect(mentions).toEqual([false, true, false]);
    await expectSoundLog(cases, id);
  });

  test("tools get the context, a chat's earlier requests and every attachment, in later turns too", async () => {
    const { tasks, team } = spyTeam();
    const { cases, run, model } = await testCases({ team });
    const first = {
      context: { account: "k-991" },
      chat: [{ request: "Hello", answer: "" }],
      files: [file("a.md", "Alpha.")],
    };
    const { id } = await run(first);
    await cases.followUp(id, { request: "More?", files: [file("b.txt", "Beta.")] });
    const { turns } = await cases.settled(id);
    expect(tasks[1]).toMatchObject({ context: { account: "k-991" }, earlierRequests: ["Hello", "Is it safe?"] });
    expect(tasks[1].attachments.map(({ name }) => name)).toEqual(["a.md", "b.txt"]);
    expect(turns.map(({ attachments }) => attachments.map(({ name }) => name))).toEqual([["a.md"], ["b.txt"]]);
    expect(JSON.stringify(model.calls)).not.toContain("k-991");
    expect(await cases.attachment(id, 1)).toEqual(file("b.txt", "Beta."));
    for (const index of [2, -1, 0.5, 1e20]) {
      await expect(cases.attachment(id, index)).rejects.toMatchObject({ code: "not_found" });
    }
  });

  test("a large file is stored in parts, comes back whole, and leaves none behind", async () => {
    const { tasks, team } = spyTeam();
    const { cases, run, sql } = await testCases({ team });
    const large = largeFile();
    const { id } = await run({ files: [large, file("a.md", "Alpha.")] });
    const parts = await sql("select kind from parts");
    expect(parts.length).toBeGreaterThan(2);
    expect(tasks[0].attachments[0]).toEqual(await readDocument(large.name, large.bytes));
    expect((await cases.attachment(id, 0)).bytes.equals(large.bytes)).toBe(true);

    const stop = new AbortController();
    const onProgress = ({ done }) => done && setImmediate(() => stop.abort(new Error("Gone.")));
    await expect(run({ files: [large], signal: stop.signal, onProgress })).rejects.toThrow("Gone.");
    expect(await sql("select kind from parts")).toHaveLength(parts.length);
    await cases.delete(id);
    expect(await sql("select file from parts union select id from leftovers")).toEqual([]);
  });

  test("a bad file costs only itself, and the caller names an encoding", async () => {
    const { cases, run } = await testCases();
    const files = [
      file("program.exe", "x"),
      { ...file("old.txt", ""), unread: "It is too old." },
      file("a.txt", [0x89, 0x4a]),
      { ...file("b.txt", [0xba, 0xf1]), encoding: "euc-kr" },
    ];
    const { id, turns } = await run({ files, encoding: "shift_jis" });
    expect(turns[0].attachments.map(({ error }) => error)).toEqual([
      expect.any(String),
      "It is too old.",
      undefined,
      undefined,
    ]);
    const texts = (await cases.exportJson(id)).files.flatMap(({ document }) =>
      document.passages.map(({ text }) => text),
    );
    expect(texts).toEqual(["雨", "비"]);
  });

  test("a case follows its team to a new name, and goes on without a specialist that is gone", async () => {
    const { cases, run, open } = await testCases();
    const { id } = await run({ only: ["bob"] });
    await cases.moveTeam({ name: "panel", folder: "panel" }, { name: "board", folder: null });
    const specialists = [{ name: "ann", description: "Ann.", prompt: "Ann." }];
    const later = await open({ teams: (name) => defineTeam({ name, description: "New.", route: "all", specialists }) });
    await later.followUp(id, { request: "And now?" });
    expect((await later.settled(id)).turns[1]).toMatchObject({ team: { name: "board" }, route: { agents: ["ann"] } });
  });

  test("later turns keep the options that the case was opened with, unless they give their own", async () => {
    const { cases, run } = await testCases({ team: { decision: true } });
    const { id } = await run({ only: ["bob"], decision: false });
    for (const options of [{}, { only: ["cat"] }, { only: [] }, {}]) {
      await cases.followUp(id, { request: "Again?", ...options });
      expect((await cases.settled(id)).status).toBe("done");
    }
    const routes = (await cases.get(id)).turns.map(({ route }) => route.agents.join());
    expect(routes).toEqual(["bob", "bob", "cat", "ann,bob,cat", "bob"]);
  });

  test.each([
    ["unreadable_document", { files: [file("program.exe", "x")] }],
    ["too_large", { request: "x".repeat(200_001) }],
    ["too_large", { files: Array(51).fill(file("a.md", "A.")) }],
    ["bad_request", { only: ["nobody"] }],
  ])("nothing is stored after %s", async (code, input) => {
    const { cases, start } = await testCases();
    await expect(start(input)).rejects.toMatchObject({ code });
    expect((await cases.list()).cases).toEqual([]);
  });

  test("NUL and lone surrogates survive", async () => {
    const odd = "a\0b \ud800 c\udc00 😀";
    const { cases, run } = await testCases({ team: { decision: true } });
    const { id } = await run({ request: odd, title: odd, context: odd, thread: odd, idempotencyKey: odd });
    await cases.decide(id, { verdict: "approve", note: odd, by: odd });
    expect(await cases.get(id)).toMatchObject({ title: odd, turns: [{ request: odd, decision: { note: odd } }] });
    expect((await cases.list({ q: odd })).cases).toMatchObject([{ id, title: odd }]);
    expect(await cases.threads({ team: "panel", thread: odd })).toMatchObject([{ id, thread: odd }]);
    expect((await cases.list({ team: odd })).cases).toEqual([]);
    await expect(cases.get(odd)).rejects.toMatchObject({ code: "not_found" });
  });

  test("a case goes on with the team that a path named, not another of that name", async () => {
    const files = {
      "travel/team.yaml": "description: Mine.\nroute: all\n",
      "travel/ann.md": "---\ndescription: Ann.\n---\nYou are ann.\n",
    };
    const folder = join(temporaryFolder(files), "travel");
    const { run, open } = await testCases({ teams: findTeam });
    const { id } = await run({ team: folder });
    const later = await open();
    await later.followUp(id, { request: "And then?" });
    expect((await later.settled(id)).turns[1].opinions).toMatchObject([{ agent: "ann", status: "answered" }]);
  });
});

describe("idempotency keys", () => {
  test("repeats, at once or later, give one case and one turn", async () => {
    const { cases, open, callsOf } = await testCases();
    const handles = [cases, cases, await open(), await open()];
    const input = { team: "panel", request: "Once.", idempotencyKey: "k", files: [file("a.md", "A.")] };
    const created = await Promise.all(handles.map((each) => each.create(input)));
    const { id } = created[0].case;
    expect(created.map((each) => each.case.id)).toEqual([id, id, id, id]);
    expect(created.filter(({ repeated }) => !repeated)).toHaveLength(1);
    await cases.settled(id);

    const turn = { request: "Twice.", idempotencyKey: "l" };
    const followed = await Promise.all(handles.map((each) => each.followUp(id, turn)));
    expect(followed.map((each) => each.turn)).toEqual([1, 1, 1, 1]);
    await cases.settled(id);
    expect(await cases.create(input)).toMatchObject({ repeated: true, turn: 0, after: 0 });
    expect((await cases.list()).cases).toHaveLength(1);
    expect(callsOf("ann")).toHaveLength(2);
  });

  test("a key with another request or file is a conflict, and the order of fields is not", async () => {
    const { start } = await testCases();
    const id = await start({ idempotencyKey: "k", context: { a: 1, b: 2 } });
    expect(await start({ context: { b: 2, a: 1 }, idempotencyKey: "k", signal: new AbortController().signal })).toBe(
      id,
    );
    for (const other of [
      { request: "Else." },
      { summary: "full" },
      { facts: {} },
      { encoding: "euc-kr" },
      { files: [file("a.md", "A.")] },
    ]) {
      const repeat = start({ idempotencyKey: "k", context: { a: 1, b: 2 }, ...other });
      await expect(repeat).rejects.toMatchObject({ code: "conflict" });
    }
  });
});
