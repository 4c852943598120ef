import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { collect, expectSoundLog, testCases } from "../support/test-cases.ts";
import { ticketCases } from "../support/ticket-team.ts";

const [ANA, BO, CY] = ["ana", "bo", "사이\0"].map((name) => ({ name, lead: false }));
const LEE = { name: "lee", lead: true };
const idsSeenBy = async (cases, query?) => (await cases.list(query)).cases.map(({ id }) => id);
const openAs = async (cases, input = {}) =>
  cases.settled((await cases.create({ team: "panel", request: "The roof leaks.", ...input })).case.id);

describe("a person's case", () => {
  test("is to anyone else exactly as one that does not exist, whatever they try", async () => {
    const { cases, propose, runs } = await ticketCases({ team: { decision: true } });
    const files = [{ name: "a.md", bytes: Buffer.from("A.") }];
    const { id, action } = await propose({ files, thread: "t", idempotencyKey: "k" }, cases.as(ANA));
    const before = await cases.exportJson(id);
    const bo = cases.as(BO);
    const takingAnId = {
      ...{ get: [], info: [], setup: [], snapshot: [], settled: [], events: [], follow: [], attachment: [0] },
      ...{ exportJson: [], exportStream: [], exportMarkdown: [], input: [before.turns[0].tasks[0].id] },
      ...{ resume: [], hold: [], cancel: [], delete: [], rename: ["Mine"], update: [{ assignee: "bo" }] },
      followUp: [{ request: "And?" }],
      decide: [{ verdict: "approve", by: "bo" }],
      answerAction: [action, { approve: true }],
    };
    const listing = ["list", "threads", "submitted", "people", "audit"];
    const ofNoCase = ["as", "create", "moveTeam", "recordEdit", "import", "importStream", "check", "drain", "close"];
    // A new method must be put in one of these lists.
    expect(Object.keys(bo).sort()).toEqual([...Object.keys(takingAnId), ...listing, ...ofNoCase].sort());

    const unknown = randomUUID();
    for (const [method, args] of Object.entries(takingAnId)) {
      const refusalFor = async (tried) => {
        const result = bo[method](tried, ...args);
        const { code, message } = await (result.then ? result : collect(result)).catch((error) => error);
        return [code, message?.replace(tried, "")];
      };
      expect(await refusalFor(id), method).toEqual(["not_found", (await refusalFor(unknown))[1]]);
    }
    for (const query of [{}, { q: "roof" }, { q: id }, { q: id.slice(0, 8) }, { waitingActions: true }]) {
      expect([await idsSeenBy(bo, query), await idsSeenBy(cases.as(ANA), query)]).toEqual([[], [id]]);
    }
    expect([await bo.threads({ team: "panel" }), await bo.submitted("k")]).toEqual([[], undefined]);
    expect((await bo.people()).people).toEqual(["bo"]);
    await expect(bo.audit({ case: id })).rejects.toMatchObject({ code: "not_found" });
    await expect(bo.audit()).rejects.toMatchObject({ code: "forbidden" });
    expect([await cases.exportJson(id), runs]).toEqual([before, []]);
  });

  test("is seen by its creator, its assignee and the leads", async () => {
    const { cases } = await testCases();
    const { id } = await openAs(cases.as(ANA), { assignee: CY.name });
    const own = await openAs(cases.as(LEE));
    const seen = (query?) => Promise.all([ANA, BO, CY, LEE].map((each) => idsSeenBy(cases.as(each), query)));
    expect(await seen()).toEqual([[id], [], [id], [own.id, id]]);
    const [ana, later] = [cases.as(ANA), await openAs(cases.as(BO), { assignee: "ana" })];
    const { next } = await ana.list({ limit: 1 });
    expect([await idsSeenBy(ana, { limit: 1 }), await idsSeenBy(ana, { cursor: next })]).toEqual([[later.id], [id]]);
    await cases.delete(later.id);
    expect(await seen({ mine: true })).toEqual([[id], [], [id], [own.id]]);
    expect(await seen({ assignee: CY.name })).toEqual([[id], [], [id], [id]]);
    expect(await cases.as(CY).update(id, { assignee: "bo" })).toMatchObject({ createdBy: "ana", assignee: "bo" });
    expect(await seen()).toEqual([[id], [id], [], [own.id, id]]);
    await cases.as(ANA).update(id, { assignee: null });
    expect(await seen()).toEqual([[id], [], [], [own.id, id]]);
    await expectSoundLog(cases, id);
  });

  test("is gone for an assignee who loses it: an open stream ends, and a repeated request gives nothing", async () => {
    const { cases, open } = await testCases();
    const { id } = await openAs(cases.as(ANA), { assignee: "bo" });
    const turn = { request: "And?", idempotencyKey: "k" };
    await cases.as(BO).followUp(id, turn);
    await cases.settled(id);
    const stream = (await open()).as(BO).events(id, { after: (await cases.snapshot(id)).after - 1 });
    await stream.next();
    await cases.as(ANA).update(id, { assignee: null, title: "No longer for bo" });
    expect(await collect(stream)).toEqual([]);
    await expect(cases.as(BO).followUp(id, turn)).rejects.toMatchObject({ code: "not_found" });
  });

  test("keeps its people through an export and an import", async () => {
    const [{ cases }, { cases: other }] = [await testCases(), await testCases()];
    const { id } = await openAs(cases.as(ANA), { assignee: "bo" });
    await cases.update(id, { assignee: CY.name });
    await other.import(await cases.exportJson(id));
    expect(await Promise.all([ANA, BO, CY].map((each) => idsSeenBy(other.as(each))))).toEqual([[id], [], [id]]);
  });

  test("can be assigned only to someone who exists, in either Unicode form", async () => {
    const { cases, run } = await testCases({ people: () => ["ana", "김민"] });
    await expect(run({ assignee: "anna" })).rejects.toThrow("one of: ana, 김민");
    const { id } = await run({ assignee: "김민".normalize("NFD") });
    await expect(cases.update(id, { title: "New", assignee: "anna" })).rejects.toMatchObject({ code: "bad_request" });
    expect(await cases.info(id)).toMatchObject({ title: "Is it safe?", assignee: "김민" });
  });
});

test("a case from before anyone signed in is everyone's until it is assigned, and a later local one is not", async () => {
  const { cases, run, open } = await testCases();
  const early = await run();
  const configured = await openAs(await open({ hasSignIn: true }));
  await openAs(cases.as(ANA));
  const late = await run();
  expect([early, configured, late].map(({ createdBy }) => createdBy)).toEqual([null, "local", "local"]);
  expect(await idsSeenBy(cases.as(BO))).toEqual([early.id]);
  await cases.update(early.id, { assignee: "ana" });
  expect(await idsSeenBy(cases.as(BO))).toEqual([]);
});

test("the audit log says who did what, outlasts the case, and holds none of its words", async () => {
  const { cases } = await testCases({ team: { decision: true } });
  const [ana, bo] = [cases.as(ANA), cases.as(BO)];
  const { id } = await openAs(ana, { request: "Secret request" });
  await ana.update(id, { title: "Secret title", assignee: "bo" });
  await bo.hold(id);
  await bo.resume(id);
  await bo.followUp(id, { request: "Secret follow-up" });
  await bo.settled(id);
  await bo.decide(id, { verdict: "reject", note: "Secret note", by: "bo" });
  await expect(ana.cancel(id)).rejects.toMatchObject({ code: "conflict" });
  expect((await ana.audit({ case: id })).entries).toHaveLength(6);
  await ana.delete(id);

  const { entries } = await cases.as(LEE).audit({ case: id });
  expect(entries.map(({ by, act, details }) => [by, act, ...Object.values(details)].join(" ")).reverse()).toEqual([
    "ana case.assigned bo",
    "ana case.renamed",
    "bo case.held",
    "bo case.resumed",
    "bo case.followed_up",
    "bo case.decided reject",
    "ana case.deleted",
  ]);
  expect(JSON.stringify(entries)).not.toContain("Secret");
  const first = await cases.audit({ team: "panel", limit: 4 });
  expect([...first.entries, ...(await cases.audit({ cursor: first.next })).entries]).toEqual(entries);
});
