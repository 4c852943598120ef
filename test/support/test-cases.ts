// Stored cases on a fresh database, run by a three-specialist team on a scripted model.
import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, vi } from "vitest";
import type { Cases, CasesOptions } from "../../cases/cases.ts";
import { openCases } from "../../cases/open-cases.ts";
import { openPostgres } from "../../cases/store/open-postgres.ts";
import { openSqlite } from "../../cases/store/open-sqlite.ts";
import { applyCaseEvent } from "../../contracts/apply-event.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { type RecordedCall, type Responder, scriptedModel } from "../../model/scripted-model.ts";
import { defineTeam } from "../../team-files/define-team.ts";
import { instanceOf } from "./model-server.ts";
import { temporaryFolder } from "./temporary-folder.ts";

export const SPECIALISTS = ["ann", "bob", "cat"];

/** The Postgres suite replaces `fresh`, and then runs the same tests. */
export const databases = {
  fresh: async (): Promise<Pick<CasesOptions, "dataDir" | "databaseUrl">> => ({
    dataDir: join(temporaryFolder(), "data"),
  }),
};

/** A text file that is stored in several parts. It is mostly blank, so that it is quick to read and index. */
export const largeFile = (name = "large.txt", word = "Rain") => ({
  name,
  bytes: Buffer.from(`${word} 雨.\n${" ".repeat(900_000)}\nIt stopped.`),
});

export const failure = () => new PlenumError("model_failed", "The model is down.");
export const never = () => new Promise<never>(() => {});
export const eventually = <Value>(check: () => Value) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

export async function testCases(options: Partial<CasesOptions> & { team?: object } = {}) {
  const team = await defineTeam({
    name: "panel",
    description: "Answers from three sides.",
    route: "all",
    specialists: SPECIALISTS.map((name) => ({ name, description: `The view of ${name}.`, prompt: `You are ${name}.` })),
    ...options.team,
  });
  /** A caller's own way to answer, for as long as it is set. */
  const overrides: Record<string, Responder | undefined> = {};
  const usual = ({ caller, schema }: RecordedCall) => (schema ? { json: instanceOf(schema) } : `So says ${caller}.`);
  const respond: Responder = (call) => (overrides[call.caller] ?? usual)(call);
  const model = scriptedModel(Object.fromEntries([...SPECIALISTS, "supervisor"].map((name) => [name, respond])), {
    window: 1_000_000,
  });
  const place: Pick<CasesOptions, "dataDir" | "databaseUrl"> = options.dataDir
    ? { dataDir: options.dataDir }
    : await databases.fresh();

  /** Another handle on the same database, as another process would have. */
  async function open(own: Partial<CasesOptions> = {}) {
    const cases = await openCases({ ...place, models: () => model, teams: async () => team, ...options, ...own });
    onTestFinished(() => cases.close());
    return cases;
  }
  const cases = await open();
  const start = async (input = {}) => (await cases.create({ team: "panel", request: "Is it safe?", ...input })).case.id;

  return {
    cases,
    open,
    /** Runs SQL on the database behind Plenum's back, and gives its rows. */
    async sql(text: string) {
      const database = await (place.databaseUrl ? openPostgres(place.databaseUrl) : openSqlite(place.dataDir ?? ""));
      return (await database.write((db) => sql.raw(text).execute(db)).finally(() => database.close())).rows;
    },
    place,
    model,
    overrides,
    start,
    run: async (input = {}) => cases.settled(await start(input)),
    callsOf: (caller: string) => model.calls.filter((call) => call.caller === caller),
    /** A case in which ann and bob have finished, and cat is waiting for the model. */
    async startStuck(input = {}) {
      overrides.cat = never;
      const calls = model.calls.length;
      const id = await start(input);
      await eventually(async () => {
        expect((await cases.get(id)).turns[0]?.tasks.filter(({ output }) => output)).toHaveLength(2);
        expect(model.calls.slice(calls).map(({ caller }) => caller)).toContain("cat");
      });
      overrides.cat = undefined;
      return id;
    },
  };
}

/** The log of a paused case has no gap, ends every start, and replays to the case. */
export async function expectSoundLog(cases: Cases, id: string) {
  const stored = await collect(cases.follow(id));
  const current = await cases.get(id);
  expect(stored.map((each) => each.id)).toEqual(stored.map((_, index) => index + 1));
  const events = stored.map(({ event }) => event);
  expect(events.reduce(applyCaseEvent, { ...current, title: "", status: "running", turns: [] })).toEqual(current);
  const count = (type: string) => events.filter((event) => event.type === type).length;
  expect(count("task.finished")).toBe(count("task.started"));
  expect(count("summary.finished")).toBe(count("summary.started"));
  expect(count("turn.finished")).toBe(count("turn.started") + count("turn.resumed"));
  return events;
}
