import { sql } from "kysely";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { openPostgres } from "../../../cases/store/open-postgres.ts";
import { query, startPostgres } from "../../support/postgres-server.ts";
import { databases, eventually, expectSoundLog, testCases } from "../../support/test-cases.ts";

const postgres = await startPostgres();
afterAll(() => postgres.close());

const lock = (db) => sql`select * from migrations for update`.execute(db);

test("a frozen replica's waiting transactions do not each hold a row in turn", async () => {
  const url = await postgres.createDatabase();
  const [frozen, live] = [await openPostgres(url), await openPostgres(url)];
  let wake = () => {};
  const woken = new Promise((resolve) => (wake = resolve));
  onTestFinished(async () => {
    wake();
    await Promise.all([frozen.close(), live.close()]);
  });

  let holders = 0;
  const freezeInWrite = () =>
    new Promise((asked) => {
      const work = async (db) => {
        const locking = lock(db).then(() => holders++);
        asked();
        await Promise.allSettled([locking, woken]);
      };
      frozen.write(work).catch(() => {});
    });
  await Promise.all([freezeInWrite(), freezeInWrite(), freezeInWrite()]);
  await eventually(() => expect(holders).toBeGreaterThan(0));

  expect((await live.write(lock)).rows).toContainEqual({ version: 1 });
  expect(holders).toBe(1);
});

test("a run whose write has to ask for its row again loses no event", async () => {
  const databaseUrl = await postgres.createDatabase();
  databases.fresh = async () => ({ databaseUrl });
  const { cases, overrides, start } = await testCases();
  let answer = (_) => {};
  const answered = new Promise((resolve) => (answer = resolve));
  overrides.cat = () => answered;
  const id = await start();
  await eventually(async () => expect((await cases.get(id)).turns[0].tasks).toHaveLength(3));

  const other = await openPostgres(databaseUrl);
  onTestFinished(() => other.close());
  await other.write(async (db) => {
    await sql`select * from cases for update`.execute(db);
    answer("So says cat.");
    const waits = new Set();
    await eventually(async () => {
      await sql`select 1`.execute(db);
      const waiting =
        "select xact_start::text from pg_stat_activity where query like 'update%last_event%' and wait_event_type = 'Lock'";
      for (const { xact_start } of await query(databaseUrl, waiting)) waits.add(xact_start);
      expect(waits.size).toBeGreaterThan(1);
    });
  });

  const { opinions } = (await cases.settled(id)).turns[0];
  expect(opinions.map(({ text }) => text)).toEqual(["So says ann.", "So says bob.", "So says cat."]);
  await expectSoundLog(cases, id);
});
