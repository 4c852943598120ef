import { describe, expect, test } from "vitest";
import { z } from "zod";
import { defineTeam } from "../../team-files/define-team.ts";
import { collect, eventually, expectSoundLog, failure, never } from "../support/test-cases.ts";
import { filing, roles, ticketCases, ticketTool } from "../support/ticket-team.ts";

const [YES, NO] = [{ approve: true }, { approve: false }];
const person = (name) => ({ name, lead: true });
const refusal = (code, words) => ({ code, message: expect.stringContaining(words) });

/** Keeps the tool running until the function that this gives is called. */
function holdUp(does) {
  let release = (_findings) => {};
  const held = new Promise((resolve) => (release = resolve));
  does.next = () => held;
  return () => release([{ source: "tracker", text: "Filed at last." }]);
}

describe("an action", () => {
  test("waits, runs when it is approved, and gets its case", async () => {
    const { cases, propose, runs } = await ticketCases();
    const files = [{ name: "note.md", bytes: Buffer.from("It drips.") }];
    const { id, action } = await propose({ context: { tenant: 7 }, files }, cases.as(person("ana")));
    expect(runs).toEqual([]);
    expect((await cases.list({ waitingActions: true })).cases).toMatchObject([{ id, waitingActions: 1 }]);

    const { case: approved } = await cases.as(person("lee")).answerAction(id, action, YES);
    expect(approved.turns[0].actions).toMatchObject([
      { agent: "ann", tool: "file_ticket", status: "done", by: "lee", result: [{ text: "Filed as T-1." }] },
    ]);
    const passages = [{ text: "It drips." }];
    expect(runs).toMatchObject([
      {
        args: { title: "Leak", priority: "low" },
        task: { key: action, caller: "ana", context: { tenant: 7 }, passages, attachments: [{ passages }] },
      },
    ]);
    expect((await cases.list({ waitingActions: true })).cases).toEqual([]);
    expect((await cases.audit({ case: id })).entries).toMatchObject([
      { by: "lee", act: "action.approved", details: { action, tool: "file_ticket" } },
    ]);
    await expectSoundLog(cases, id);
  });

  test("that was rejected never runs, and a wrong answer changes nothing", async () => {
    const { cases, propose, runs, actionsOf } = await ticketCases();
    const { id, action } = await propose();
    await expect(cases.answerAction(id, "nope", YES)).rejects.toMatchObject(refusal("not_found", action));
    await expect(cases.answerAction(id, action, { approve: "false" })).rejects.toMatchObject({ code: "bad_request" });
    await cases.answerAction(id, action, NO);
    expect((await cases.answerAction(id, action, NO)).repeated).toBe(true);
    await expect(cases.answerAction(id, action, YES)).rejects.toMatchObject(refusal("conflict", "already rejected"));
    expect([runs, await actionsOf(id)]).toMatchObject([[], [{ status: "rejected" }]]);
  });

  test("runs once for many approvals at once, from two processes", async () => {
    const { cases, open, propose, runs, does } = await ticketCases();
    const { id, action } = await propose();
    const other = await open();
    const release = holdUp(does);
    const answers = [cases, other, cases, other].map((each) => each.answerAction(id, action, YES));
    await eventually(() => expect(runs).toHaveLength(1));
    for (const answer of [YES, NO]) {
      await expect(other.as(person("bo")).answerAction(id, action, answer)).rejects.toThrow("it is running");
    }
    release();
    const answered = await Promise.all(answers);
    expect(answered.map((each) => each.case.turns[0].actions[0].status)).toEqual(Array(4).fill("done"));
    expect([answered.filter(({ repeated }) => !repeated).length, runs.length]).toEqual([1, 1]);
  });

  test("is either approved or rejected, when both are tried at once", async () => {
    const { cases, open, propose, runs, actionsOf } = await ticketCases();
    const [{ id, action }, other] = [await propose(), await open()];
    const tries = await Promise.allSettled([cases.answerAction(id, action, YES), other.answerAction(id, action, NO)]);
    expect(tries.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    expect(runs).toHaveLength((await actionsOf(id))[0].status === "done" ? 1 : 0);
  });

  test("that failed runs again only for an approval that knows of the failure, under the same key", async () => {
    const { cases, propose, runs, does, actionsOf } = await ticketCases();
    const { id, action } = await propose();
    does.next = () => Promise.reject(new Error("The tracker is down."));
    await cases.answerAction(id, action, YES);
    await cases.answerAction(id, action, YES);
    await expect(cases.as(person("bo")).answerAction(id, action, YES)).rejects.toThrow('"attempts": 1');
    expect([runs.length, await actionsOf(id)]).toMatchObject([
      1,
      [{ status: "failed", error: "The tracker is down." }],
    ]);

    await Promise.all([1, 2].map(() => cases.answerAction(id, action, { ...YES, attempts: 1 })));
    does.next = undefined;
    await cases.answerAction(id, action, { ...YES, attempts: 2 });
    expect(runs.map(({ task }) => task.key)).toEqual([action, action, action]);
    expect((await actionsOf(id))[0]).toEqual(expect.objectContaining({ status: "done", attempts: 3 }));
    expect((await actionsOf(id))[0].error).toBeUndefined();
  });

  test.each([
    [undefined, []],
    ["Sent.", [{ source: "file_ticket", text: "Sent." }]],
    [{ id: 7n }, [{ source: "file_ticket", text: "{ id: 7n }" }]],
  ])("is done whatever its tool returns: %s", async (returned, result) => {
    const { cases, propose, does } = await ticketCases();
    const { id, action } = await propose();
    does.next = () => returned;
    expect((await cases.answerAction(id, action, YES)).case.turns[0].actions).toMatchObject([
      { status: "done", result },
    ]);
  });
});

describe("an action that is under way", () => {
  test("gets a shutdown's grace, and past it fails with words that say what is not known", async () => {
    const { cases, open, propose, runs, does, actionsOf } = await ticketCases();
    const [first, second] = [await propose(), await propose()];
    const [patient, hasty] = [await open(), await open()];
    const release = holdUp(does);
    const answers = [
      patient.answerAction(first.id, first.action, YES),
      hasty.answerAction(second.id, second.action, YES),
    ];
    await eventually(() => expect(runs).toHaveLength(2));
    const drained = patient.drain(60_000);
    await hasty.close();
    release();
    await Promise.all([drained, ...answers]);
    expect(await actionsOf(first.id)).toMatchObject([{ status: "done" }]);
    expect(await actionsOf(second.id)).toMatchObject([
      { status: "failed", error: expect.stringContaining("may or may not") },
    ]);
    await expect(patient.answerAction(second.id, second.action, YES)).rejects.toMatchObject({ code: "busy" });
    await expectSoundLog(cases, second.id);
  });

  test("fails when its process seems dead, is not run again, and still gets its true outcome", async () => {
    const { cases, open, sql, propose, runs, does, actionsOf } = await ticketCases();
    const { id, action } = await propose();
    const release = holdUp(does);
    const answer = cases.answerAction(id, action, YES);
    await eventually(() => expect(runs).toHaveLength(1));
    await open();
    expect(await actionsOf(id)).toMatchObject([{ running: true }]);
    await sql("update running_actions set owner = 'another', lease_until = 0");
    await open({ adopt: true });
    expect(await actionsOf(id)).toMatchObject([{ status: "failed", error: expect.stringContaining("may or may not") }]);
    release();
    await answer;
    expect([runs.length, await actionsOf(id)]).toMatchObject([1, [{ status: "done" }]]);
    expect(await sql("select * from running_actions")).toEqual([]);
  });

  test("keeps its outcome through a follow-up and a reassignment, and arrives in an import as failed", async () => {
    const { cases, propose, runs, does, overrides, actionsOf } = await ticketCases();
    const { id, action } = await propose({ assignee: "bo" });
    const release = holdUp(does);
    const answer = cases.as({ name: "bo", lead: false }).answerAction(id, action, YES);
    await eventually(() => expect(runs).toHaveLength(1));
    const elsewhere = await ticketCases();
    expect((await elsewhere.cases.import(await cases.exportJson(id))).turns[0].actions[0].status).toBe("failed");

    overrides.ann = async () => {
      release();
      await answer;
      return "Soon.";
    };
    await cases.update(id, { assignee: "cy" });
    await cases.followUp(id, { request: "When?" });
    expect(await cases.settled(id)).toMatchObject({ status: "done", waitingActions: 0 });
    expect(await actionsOf(id)).toMatchObject([{ status: "done" }]);
    await expectSoundLog(cases, id);
  });
});

describe("the case around an action", () => {
  test("must be at rest, and a hold keeps the proposal", async () => {
    const { cases, start, overrides, runs, actionsOf } = await ticketCases();
    overrides.cat = never;
    const id = await start();
    await eventually(async () => expect((await cases.get(id)).turns[0].tasks.filter((t) => t.output)).toHaveLength(2));
    const [{ id: action }] = (await cases.hold(id)).turns[0].actions;
    await expect(cases.answerAction(id, action, YES)).rejects.toMatchObject(refusal("conflict", "on hold"));
    await cases.resume(id);
    await expect(cases.answerAction(id, action, YES)).rejects.toMatchObject(refusal("conflict", "still running"));
    await cases.hold(id);
    overrides.cat = undefined;
    await cases.resume(id);
    await cases.settled(id);
    await cases.answerAction(id, action, YES);
    expect([runs.length, await actionsOf(id)]).toMatchObject([1, [{ id: action, status: "done" }]]);
  });

  test.each(["running", "on hold", "awaiting a decision"])("rejects it when canceled while %s", async (state) => {
    const { cases, start, overrides, runs, actionsOf } = await ticketCases({ team: { decision: true } });
    const isOver = state === "awaiting a decision";
    overrides.cat = isOver ? undefined : never;
    const id = await start();
    if (isOver) await cases.settled(id);
    else
      await eventually(async () =>
        expect((await cases.get(id)).turns[0].tasks.filter((t) => t.output)).toHaveLength(2),
      );
    if (state === "on hold") await cases.hold(id);
    await cases.as(person("lee")).cancel(id);
    const [action] = await actionsOf(id);
    expect([action, await cases.info(id)]).toMatchObject([{ status: "rejected", by: "lee" }, { waitingActions: 0 }]);
    await expect(cases.answerAction(id, action.id, YES)).rejects.toMatchObject({ code: "conflict" });
    expect(runs).toEqual([]);
    expect((await collect(cases.follow(id))).at(-1).event.type).toBe("case.changed");
  });

  test("is retried without undoing an approval, and a task that failed proposes nothing", async () => {
    const { cases, propose, overrides, runs, actionsOf } = await ticketCases();
    overrides.bob = (call) => (call.messages.at(-1).role === "tool" ? failure() : filing("Half a thought")(call));
    const { id, action } = await propose();
    expect(await actionsOf(id)).toHaveLength(1);
    await cases.answerAction(id, action, YES);
    overrides.bob = filing("Leak", "Mould");
    await cases.resume(id);
    expect((await cases.settled(id)).waitingActions).toBe(1);
    expect(await actionsOf(id)).toMatchObject([
      { id: action, status: "done" },
      { args: { title: "Mould" }, status: "proposed" },
    ]);
    expect([runs.length, (await cases.info(id)).waitingActions]).toEqual([1, 1]);
  });

  test("keeps it waiting through a follow-up, unless that proposes the same call", async () => {
    const { cases, propose, overrides, callsOf, runs, actionsOf } = await ticketCases();
    const { id, action } = await propose();
    const followUp = async (responder) => {
      overrides.ann = responder;
      await cases.followUp(id, { request: "And now?" });
      return (await cases.settled(id)).turns.at(-1);
    };
    await followUp(undefined);
    expect(callsOf("bob").at(-1).messages[1].content).toContain(
      'Proposed, and not run: file_ticket {"priority":"low","title":"Leak"}',
    );
    expect((await cases.info(id)).waitingActions).toBe(1);

    const [again] = (await followUp(filing("Leak"))).actions;
    expect((await cases.info(id)).waitingActions).toBe(1);
    await expect(cases.answerAction(id, action, YES)).rejects.toMatchObject(refusal("conflict", again.id));
    await cases.answerAction(id, again.id, YES);

    const last = await followUp(filing("Leak"));
    expect(last.answer).toContain("was approved earlier in this case");
    expect(last.opinions[1].evidence).toMatchObject([{ tool: "file_ticket", text: "Filed as T-1." }]);
    expect((await actionsOf(id)).map(({ status }) => status)).toEqual(["rejected", "done", "proposed"]);
    expect(runs).toHaveLength(1);
    await expectSoundLog(cases, id);
  });

  test("goes on waiting while its team no longer has the tool or takes the arguments", async () => {
    const { open, propose, actionsOf, fileTicket, runs } = await ticketCases();
    const { id, action } = await propose();
    const approveWith = async (specialists) => {
      const team = await defineTeam({ name: "panel", description: "Edited.", specialists });
      return (await open({ teams: async () => team })).answerAction(id, action, YES);
    };
    await expect(approveWith(roles())).rejects.toMatchObject(refusal("conflict", "No specialist"));
    const stricter = ticketTool(z.object({ title: z.string(), owner: z.string() })).fileTicket;
    await expect(approveWith(roles(stricter))).rejects.toMatchObject(refusal("conflict", "owner"));
    expect(await actionsOf(id)).toMatchObject([{ status: "proposed" }]);

    await approveWith([{ ...roles(fileTicket)[0], name: "renamed" }]);
    expect(runs).toHaveLength(1);
  });
});
