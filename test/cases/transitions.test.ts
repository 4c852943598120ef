import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadTeam } from "../../team-files/load-team.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { collect, eventually, expectSoundLog, failure, never, SPECIALISTS, testCases } from "../support/test-cases.ts";

const approve = { verdict: "approve", by: "kim" };
const answered = ({ turns }) =>
  turns.at(-1).opinions.flatMap(({ agent, status }) => (status === "answered" ? agent : []));

describe("decisions", () => {
  test("a case waits across a restart, and a follow-up reopens it and keeps the old decision", async () => {
    const { cases, run, open } = await testCases({ team: { decision: true, stances: ["pay", "deny"] } });
    const { id } = await run();
    await cases.close();
    const later = await open({ adopt: true });
    await expect(later.decide(id, approve)).rejects.toThrow("Use one of: pay, deny");
    await expect(later.decide(id, { verdict: "pay", amount: Number.NaN, by: "kim" })).rejects.toThrow("amount");
    const decided = await later.decide(id, { verdict: "pay", amount: 0, note: "Covered.", by: "kim" });
    expect(decided).toMatchObject({
      status: "done",
      turns: [{ decision: { verdict: "pay", amount: 0, note: "Covered." } }],
    });

    await later.followUp(id, { request: "A new invoice came." });
    expect((await later.settled(id)).status).toBe("awaiting_decision");
    await expect(later.decide(id, { verdict: "deny", by: "lee", turn: 0 })).rejects.toMatchObject({ code: "conflict" });
    const { turns } = await later.decide(id, { verdict: "deny", by: "lee", turn: 1 });
    expect(turns.map(({ decision }) => decision.by)).toEqual(["kim", "lee"]);
    await expectSoundLog(later, id);
  });

  test("of several decisions at once exactly one wins", async () => {
    const { cases, run, open } = await testCases({ team: { decision: true } });
    const { id } = await run();
    const handles = [cases, cases, await open(), await open()];
    const results = await Promise.allSettled(handles.map((each, by) => each.decide(id, { ...approve, by: `${by}` })));
    const winner = results.findIndex(({ status }) => status === "fulfilled");
    expect(results.flatMap(({ reason }) => reason?.code ?? [])).toEqual(["conflict", "conflict", "conflict"]);
    expect((await cases.get(id)).turns[0].decision.by).toBe(`${winner}`);
  });

  test("a case held while it awaits a decision only awaits it again", async () => {
    const { cases, run, model } = await testCases({ team: { decision: true } });
    const { id, turns } = await run();
    await cases.hold(id);
    expect((await cases.resume(id)).case).toMatchObject({ status: "awaiting_decision", turns });
    expect(model.calls).toHaveLength(4);
  });
});

describe("stopping and resuming", () => {
  test("a cancel from elsewhere stops the model call and keeps finished opinions", async () => {
    const { cases, open, startStuck, callsOf } = await testCases();
    const id = await startStuck();
    const canceled = await (await open()).cancel(id);
    expect(canceled.status).toBe("canceled");
    expect(answered(canceled)).toEqual(["ann", "bob"]);
    await eventually(() => expect(callsOf("cat")[0].signal.aborted).toBe(true));
    await cases.drain(30_000);
    expect(await cases.get(id)).toEqual(canceled);
    await expectSoundLog(cases, id);
  });

  test("a held case resumes with only what was unfinished", async () => {
    const { cases, startStuck, callsOf } = await testCases();
    const id = await startStuck();
    expect((await cases.hold(id)).status).toBe("on_hold");
    await expectSoundLog(cases, id);
    await cases.resume(id);
    const done = await cases.settled(id);
    expect([done.status, answered(done)]).toEqual(["done", SPECIALISTS]);
    expect(SPECIALISTS.map((name) => callsOf(name).length)).toEqual([1, 1, 2]);
    await expectSoundLog(cases, id);
  });

  test("a turn that goes on after its team's documents changed says so, once", async () => {
    const folder = temporaryFolder({
      "team.yaml": "description: Mine.\nroute: all\n",
      ...Object.fromEntries(
        SPECIALISTS.map((name) => [`${name}.md`, "---\ndescription: One.\ndocuments: [docs]\n---\nSay."]),
      ),
      ...Object.fromEntries(["gone", "edited", "same"].map((name) => [`docs/${name}.md`, `It is ${name}.`])),
    });
    const { cases, startStuck, overrides } = await testCases({ teams: () => loadTeam(folder) });
    const id = await startStuck();
    await cases.hold(id);
    rmSync(join(folder, "docs/gone.md"));
    writeFileSync(join(folder, "docs/edited.md"), "It is different.");
    for (overrides.cat of [failure, undefined]) {
      await cases.resume(id);
      const [{ notices, answer }] = (await cases.settled(id)).turns;
      expect(notices).toMatchObject([{ kind: "documents_changed" }]);
      expect(answer).toMatch(/removed: \S*gone\.md; changed: \S*edited\.md\)/);
    }
    await expectSoundLog(cases, id);
  });

  test("a case held while it summarizes resumes with the summary alone", async () => {
    const { cases, start, overrides, callsOf, model } = await testCases();
    overrides.supervisor = never;
    const id = await start();
    await eventually(async () => expect((await cases.get(id)).turns[0].summarizing).not.toBeNull());
    await eventually(() => expect(callsOf("supervisor")).toHaveLength(1));
    await cases.hold(id);
    overrides.supervisor = undefined;
    await cases.resume(id);
    expect((await cases.settled(id)).turns[0].summary).toBe("So says supervisor.");
    expect(model.calls).toHaveLength(5);
    await expectSoundLog(cases, id);
  });

  test("a failed case resumes with only the failed work, until nothing has failed", async () => {
    const { cases, run, overrides, callsOf } = await testCases();
    for (const name of SPECIALISTS) overrides[name] = failure;
    const { id, status } = await run();
    expect(status).toBe("failed");
    for (const [index, name] of SPECIALISTS.entries()) {
      overrides[name] = undefined;
      await cases.resume(id);
      expect(answered(await cases.settled(id))).toEqual(SPECIALISTS.slice(0, index + 1));
    }
    expect(SPECIALISTS.map((name) => callsOf(name).length)).toEqual([2, 3, 4]);
    await expect(cases.resume(id)).rejects.toMatchObject({ code: "conflict" });
    await expectSoundLog(cases, id);
  });

  test("a rename in mid-run neither stops the run nor is lost", async () => {
    const { cases, start, overrides, callsOf } = await testCases();
    let answer: (text: string) => void;
    overrides.cat = () => new Promise((resolve) => (answer = resolve));
    const id = await start();
    await eventually(() => expect(answer).toBeDefined());
    expect(await cases.rename(id, "Better")).toMatchObject({ title: "Better", status: "running" });
    answer("Late.");
    expect(await cases.settled(id)).toMatchObject({ title: "Better", status: "done" });
    expect(callsOf("cat")).toHaveLength(1);
    await expectSoundLog(cases, id);
  });

  test("a delete stops the run, ends its streams and frees its key", async () => {
    const { cases, open, start, startStuck, callsOf } = await testCases();
    const id = await startStuck({ idempotencyKey: "k" });
    const stream = cases.events(id)[Symbol.asyncIterator]();
    await stream.next();
    await (await open()).delete(id);
    await collect({ [Symbol.asyncIterator]: () => stream });
    await eventually(() => expect(callsOf("cat")[0].signal.aborted).toBe(true));
    for (const action of ["get", "delete", "cancel", "exportJson"]) {
      await expect(cases[action](id)).rejects.toMatchObject({ code: "not_found" });
    }
    expect((await cases.list({ q: "safe" })).cases).toEqual([]);
    expect(await start({ idempotencyKey: "k" })).not.toBe(id);
  });

  test.each([
    ["running", ["decide", "followUp", "resume"]],
    ["awaiting_decision", ["resume"]],
    ["on_hold", ["decide", "followUp", "hold"]],
    ["done", ["decide", "hold", "cancel", "resume"]],
    ["canceled", ["decide", "hold", "cancel", "resume"]],
    ["failed", ["decide", "hold", "cancel"]],
  ])("a case that is %s refuses %s", async (status, actions) => {
    const { cases, run, startStuck, overrides } = await testCases({ team: { decision: true } });
    if (status === "failed") for (const name of SPECIALISTS) overrides[name] = failure;
    const id = ["running", "on_hold", "canceled"].includes(status) ? await startStuck() : (await run()).id;
    const enter = { on_hold: "hold", canceled: "cancel", done: "decide" }[status];
    if (enter) await cases[enter](id, approve);
    for (const action of actions) {
      await expect(cases[action](id, { ...approve, request: "More?" })).rejects.toMatchObject({ code: "conflict" });
    }
    expect((await cases.get(id)).status).toBe(status);
  });
});
