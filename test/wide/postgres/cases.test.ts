import { afterAll, expect, test } from "vitest";
import { query, startPostgres } from "../../support/postgres-server.ts";
import { databases, testCases } from "../../support/test-cases.ts";

const postgres = await startPostgres();
afterAll(() => postgres.close());
const sqlite = databases.fresh;
databases.fresh = async () => ({ databaseUrl: await postgres.createDatabase() });

await import("../../cases/turns.test.ts");
await import("../../cases/actions.test.ts");
await import("../../cases/runner.test.ts");
await import("../../cases/list.test.ts");
await import("../../cases/transfer.test.ts");

test("a case moves from SQLite", async () => {
  const { cases, open } = await testCases();
  const local = await open({ ...(await sqlite()), databaseUrl: undefined });
  const files = [{ name: "a.md", bytes: Buffer.from("A.") }];
  const { id } = await local.settled((await local.create({ team: "panel", request: "a\0b", files })).case.id);
  await cases.import(await local.exportJson(id));
  expect(await cases.exportJson(id)).toEqual(await local.exportJson(id));
});

test("a URL with options of its own finds the same tables", async () => {
  const { run, open, place } = await testCases();
  const { id } = await run();
  const other = await open({ adopt: true, databaseUrl: `${place.databaseUrl}?options=-c%20work_mem%3D8MB` });
  expect((await other.get(id)).status).toBe("done");
});

test("a delete leaves no row", async () => {
  const { cases, run, place } = await testCases();
  await cases.delete((await run({ idempotencyKey: "k", files: [{ name: "a.md", bytes: Buffer.from("A.") }] })).id);
  const tables = "select tablename from pg_tables where schemaname = 'plenum' and tablename <> 'migrations'";
  for (const { tablename } of await query(place.databaseUrl, tables)) {
    expect(await query(place.databaseUrl, `select 1 from plenum.${tablename}`), tablename).toEqual([]);
  }
});

test("a database from a newer release is refused", async () => {
  const { open, place } = await testCases();
  await query(place.databaseUrl, "insert into plenum.migrations values (9999)");
  await expect(open({ adopt: true })).rejects.toThrow(/newer release.*9999/);
  expect(await query(place.databaseUrl, "select 1 from pg_namespace where nspname = 'bullmq'")).toEqual([]);
});

test("a database that cannot be used is named without its password", async () => {
  const { open, place } = await testCases();
  const error = await open({ databaseUrl: `${place.databaseUrl.replace("@", ":hunter2@")}_missing` }).catch((e) => e);
  expect(error).toMatchObject({ code: "storage_failed", message: expect.stringContaining("_missing") });
  expect(error.message).not.toContain("hunter2");
});
