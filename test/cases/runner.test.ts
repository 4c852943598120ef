import { describe, expect, test } from "vitest";
import { PlenumError } from "../../contracts/errors.ts";
import { collect, eventually, expectSoundLog, never, SPECIALISTS, testCases } from "../support/test-cases.ts";

describe("running", () => {
  test("a server finishes what a closed process left, asking no finished specialist again", async () => {
    const { cases, open, startStuck, callsOf } = await testCases();
    const id = await startStuck();
    await cases.close();

    const bystander = await open();
    await bystander.settled((await bystander.create({ team: "panel", request: "Mine.", only: ["ann"] })).case.id);
    expect((await bystander.get(id)).status).toBe("running");

    const server = await open({ adopt: true });
    expect((await server.settled(id)).status).toBe("done");
    expect(SPECIALISTS.map((name) => callsOf(name).length)).toEqual([2, 1, 2]);
    const events = await expectSoundLog(server, id);
    expect(events.filter(({ type }) => type === "text.reset")).toMatchObject([{ agent: "cat" }]);
  });

  test("with no server, a resume takes up a case that lost its process", async () => {
    const { cases, open, startStuck, callsOf } = await testCases();
    const id = await startStuck();
    await cases.close();
    const later = await open();
    await later.resume(id);
    expect((await later.settled(id)).status).toBe("done");
    expect(SPECIALISTS.map((name) => callsOf(name).length)).toEqual([1, 1, 2]);
    await expectSoundLog(later, id);
  });

  test("a turn that began on a model does not go on without one, and names the one that it ends on", async () => {
    const { cases, open, startStuck, model } = await testCases();
    const id = await startStuck();
    await cases.close();
    const bare = await open({ adopt: true, models: () => null });
    expect(await bare.settled(id)).toMatchObject({ status: "failed", turns: [{ error: { code: "bad_settings" } }] });
    await expect(bare.resume(id)).rejects.toThrow("OPENAI_MODEL");
    const mended = await open({ models: () => ({ ...model, name: "another" }) });
    await mended.resume(id);
    expect(await mended.settled(id)).toMatchObject({ status: "done", turns: [{ model: "another" }] });
  });

  test("a server leaves alone a case whose process lives", async () => {
    const { open, startStuck, callsOf } = await testCases();
    await startStuck();
    const server = await open({ adopt: true });
    await server.settled((await server.create({ team: "panel", request: "Mine.", only: ["ann"] })).case.id);
    expect(callsOf("cat").map(({ signal }) => signal.aborted)).toEqual([false]);
  });

  test("an adopted case whose team is gone fails with that cause, and can be resumed", async () => {
    const { cases, open, startStuck } = await testCases();
    const id = await startStuck();
    await cases.close();
    const server = await open({ adopt: true, teams: () => Promise.reject(new PlenumError("unknown_team", "Gone.")) });
    expect(await server.settled(id)).toMatchObject({ status: "failed", turns: [{ error: { code: "unknown_team" } }] });
    const mended = await open();
    await mended.resume(id);
    expect((await mended.settled(id)).status).toBe("done");
  });

  test("a shutdown is never held against a case", async () => {
    const { cases, open, startStuck, overrides, callsOf } = await testCases();
    const id = await startStuck();
    await cases.close();
    overrides.cat = never;
    for (let attempt = 2; attempt <= 7; attempt++) {
      const server = await open({ adopt: true });
      await eventually(() => expect(callsOf("cat")).toHaveLength(attempt));
      await server.close();
    }
    overrides.cat = undefined;
    expect((await (await open({ adopt: true })).settled(id)).status).toBe("done");
  });

  test("cases that crashes cut short twice go on one at a time, and one that was cut short five times fails", async () => {
    const { cases, open, sql, startStuck, overrides, callsOf } = await testCases();
    const [culprit, ...others] = [await startStuck(), await startStuck(), await startStuck()];
    await cases.close();
    await sql(`update cases set attempts = case when id = '${culprit}' then 5 else 2 end`);
    const answers = [];
    overrides.cat = () => new Promise((resolve) => answers.push(resolve));
    const server = await open({ adopt: true });
    await eventually(() => expect(answers).toHaveLength(1));
    const fresh = await server.create({ team: "panel", request: "New.", only: ["ann"] });
    expect((await server.settled(fresh.case.id)).status).toBe("done");
    expect(answers).toHaveLength(1);

    overrides.cat = undefined;
    answers[0]("At last.");
    for (const id of others) expect((await server.settled(id)).status).toBe("done");
    const { status, turns } = await server.settled(culprit);
    expect([status, turns[0].error.message]).toEqual(["failed", expect.stringMatching(/crashed.* 5 times/)]);
    expect(callsOf("cat")).toHaveLength(5);
  });

  test("a running case that is damaged stops running", async () => {
    const { cases, open, sql, startStuck } = await testCases();
    const id = await startStuck();
    await cases.close();
    await sql("update events set event = '{' where id = 1");
    const server = await open({ adopt: true });
    await eventually(async () => expect((await server.info(id)).status).toBe("failed"));
    await expect(server.get(id)).rejects.toThrow(`Case ${id} is damaged`);
    await server.delete(id);
  });

  test("past the queue's bound it is busy, and waiting cases run as room is made", async () => {
    const { cases, start, startStuck } = await testCases({ maxRunning: 1, maxQueued: 2 });
    const stuck = await startStuck();
    const waiting = [await start(), await start()];
    await expect(start()).rejects.toMatchObject({ code: "busy", message: expect.stringContaining("MAX_QUEUED_CASES") });
    await cases.cancel(waiting[0]);
    waiting.push(await start());
    await cases.cancel(stuck);
    const settled = await Promise.all(waiting.map((id) => cases.settled(id)));
    expect(settled.map(({ status }) => status)).toEqual(["canceled", "done", "done"]);
    expect(settled[0].turns[0].tasks).toEqual([]);
  });

  test("a drain refuses new turns, and waits for running ones", async () => {
    const { cases, start, overrides } = await testCases();
    let answer: (text: string) => void;
    overrides.cat = () => new Promise((resolve) => (answer = resolve));
    const id = await start();
    await eventually(() => expect(answer).toBeDefined());
    const drained = cases.drain(30_000);
    await expect(start()).rejects.toMatchObject({ code: "busy" });
    await expect(cases.check()).rejects.toMatchObject({ code: "busy" });
    answer("Late.");
    await drained;
    expect((await cases.get(id)).status).toBe("done");
  });

  test("many cases at once, shared by two servers, each run once", async () => {
    const { open, model } = await testCases();
    const servers = [await open({ adopt: true }), await open({ adopt: true })];
    const one = async (_, index) => {
      const started = await servers[index % 2].create({ team: "panel", request: `Number ${index}?` });
      const reader = servers[(index + 1) % 2];
      const live = await collect(reader.follow(started.case.id));
      expect(live.map(({ event }) => event)).toEqual(await expectSoundLog(reader, started.case.id));
    };
    await Promise.all(Array.from({ length: 20 }, one));
    expect(model.calls).toHaveLength(80);
  });
});

describe("events", () => {
  test("a stream starts after any id, crosses turns, and ends on abort or close", async () => {
    const { cases, run } = await testCases();
    const { id } = await run();
    const first = await collect(cases.follow(id));
    expect(await collect(cases.follow(id, { after: 3 }))).toEqual(first.slice(3));
    expect(await collect(cases.follow(id, { after: 1e12 }))).toEqual([]);

    const stop = new AbortController();
    const [aborted, closed] = [[], []];
    const read = async (into, signal) => {
      for await (const each of cases.events(id, { signal })) into.push(each);
    };
    const [abortable, endless] = [read(aborted, stop.signal), read(closed)];
    const { after } = await cases.followUp(id, { request: "More?" });
    const both = [...first, ...(await collect(cases.follow(id, { after })))];
    expect(await collect(cases.follow(id))).toEqual(both);
    await eventually(() => expect([aborted, closed]).toEqual([both, both]));
    stop.abort();
    await abortable;
    await cases.close();
    await endless;
  });

  test("a case in mid-run shows what has streamed, after an earlier turn too", async () => {
    const { cases, run, model } = await testCases();
    const { id } = await run();
    model.write = ({ onText }) => {
      onText("So far");
      return new Promise(() => {});
    };
    await cases.followUp(id, { request: "More?", only: ["ann"] });
    await eventually(async () => expect((await cases.get(id)).turns[1].tasks[0]?.live.text).toBe("So far"));
  });
});
