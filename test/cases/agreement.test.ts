import { expect, onTestFinished, test, vi } from "vitest";
import { reportAgreement } from "../../cases/agreement.ts";
import { SPECIALISTS, testCases } from "../support/test-cases.ts";

async function desk() {
  const setup = await testCases({ team: { stances: ["pay", "deny", "refer"], decision: true } });
  const { cases, overrides, run } = setup;
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  /** `stances` are those of ann, bob, cat and the supervisor's check. */
  async function decided(stances, verdict, at) {
    vi.setSystemTime(at);
    for (const [index, name] of [...SPECIALISTS, "supervisor"].entries()) {
      overrides[name] = ({ schema }) => (schema ? { json: { stance: stances.split(" ")[index] } } : "So it is.");
    }
    const { id } = await run();
    if (verdict) await cases.decide(id, { verdict, by: "kim" });
    return id;
  }
  return { ...setup, decided };
}

test("counts agreement overall, by specialist and by month, with the cases behind each number", async () => {
  const { cases, decided, open, sql } = await desk();
  const a = await decided("pay pay pay pay", "pay", "2026-02-10T00:00Z");
  const b = await decided("pay pay pay pay", "deny", "2026-02-28T20:00Z");
  const c = await decided("deny deny pay deny", "deny", "2026-03-05T00:00Z");
  await decided("pay pay pay pay", null, "2026-03-06T00:00Z");
  const bare = await open({ models: () => null });
  const { id: unadvised } = (await bare.create({ team: "panel", request: "Why?" })).case;
  await bare.settled(unadvised);
  await bare.decide(unadvised, { verdict: "pay", by: "kim" });

  const { teams } = await reportAgreement(cases, { timeZone: "Asia/Seoul" });
  expect(teams).toMatchObject([
    {
      overall: { agreed: [c, a], overruled: [b], rate: 2 / 3 },
      range: [expect.closeTo(0.208, 3), expect.closeTo(0.939, 3)],
      baseline: { verdict: "deny", agreed: [c, b] },
      settled: { agreed: [a], overruled: [b] },
      unsettled: { agreed: [c], overruled: [] },
      specialists: [
        { name: "ann", rate: 2 / 3 },
        { name: "bob", rate: 2 / 3 },
        { name: "cat", agreed: [a] },
      ],
      months: [
        { month: "2026-02", agreed: [a], overruled: [] },
        { month: "2026-03", agreed: [c], overruled: [b] },
      ],
      stances: ["pay", "deny", "refer"],
      unadvised: [unadvised],
    },
  ]);
  expect(teams[0].confusion).toEqual([
    { recommendation: "deny", verdict: "deny", cases: [c] },
    { recommendation: "pay", verdict: "deny", cases: [b] },
    { recommendation: "pay", verdict: "pay", cases: [a] },
  ]);

  const idsIn = async (query) => (await reportAgreement(cases, query)).cases.map(({ id }) => id);
  expect(await idsIn({ to: "2026-02", timeZone: "UTC" })).toEqual([b, a]);
  expect(await idsIn({ from: "2026-03", to: "2026-03-05", timeZone: "Asia/Seoul" })).toEqual([c, b]);
  expect(await idsIn({ team: "other" })).toEqual([]);
  await expect(idsIn({ timeZone: "Seoul" })).rejects.toThrow("such as Asia/Seoul");
  await expect(idsIn({ from: "2026-03", to: "2026-02" })).rejects.toThrow("before it begins");

  await sql(`update events set event = '{' where case_key = (select key from cases where id = '${a}')`);
  expect(await reportAgreement(cases, {})).toMatchObject({ damaged: [a], teams: [{ overall: { agreed: [c] } }] });
});

test("a decision is set against the turn that it was made on, and not a later answer", async () => {
  const { cases, decided, overrides } = await desk();
  const id = await decided("pay pay pay pay", "deny", "2026-02-10T00:00Z");
  for (const name of SPECIALISTS) overrides[name] = ({ schema }) => (schema ? { json: { stance: "deny" } } : "No.");
  await cases.followUp(id, { request: "Look again." });
  await cases.settled(id);
  expect((await reportAgreement(cases, {})).cases).toMatchObject([{ turn: 0, recommendation: "pay" }]);
  await cases.decide(id, { verdict: "deny", by: "kim" });
  expect((await reportAgreement(cases, {})).cases).toMatchObject([{ turn: 1, recommendation: "deny" }]);
});
