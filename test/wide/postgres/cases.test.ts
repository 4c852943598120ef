import { afterAll, expect, test } from "vitest";
import { query, startPostgres } from "../../support/postgres-server.ts";
import { databases, eventually, largeFile, never, testCases } from "../../support/test-cases.ts";

const postgres = await startPostgres({ tls: true });
afterAll(() => postgres.close());
const sqlite = databases.fresh;
databases.fresh = async () => ({ databaseUrl: await postgres.createDatabase() });

await import("../../cases/turns.test.ts");
await import("../../cases/transitions.test.ts");
await import("../../cases/access.test.ts");
await import("../../cases/action-runner.test.ts");
await import("../drill/actions.test.ts");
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

test("a delete leaves no row but its entry in the audit log", async () => {
  const { cases, run, place } = await testCases();
  await cases.delete((await run({ idempotencyKey: "k", files: [largeFile()] })).id);
  const tables =
    "select tablename from pg_tables where schemaname = 'plenum' and tablename not in ('migrations', 'audit')";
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

test("sslmode means what it does to psql, and a certificate that is refused comes with a remedy", async () => {
  const { open, place } = await testCases();
  const openWith = (options) => open({ adopt: true, databaseUrl: `${place.databaseUrl}?${options}` });
  for (const mode of ["require", "prefer", "no-verify", `verify-ca&sslrootcert=${postgres.certificate}`]) {
    await (await openWith(`sslmode=${mode}`)).close();
  }
  for (const mode of ["verify-full", `verify-full&sslrootcert=${postgres.certificate}`]) {
    await expect(openWith(`sslmode=${mode}`)).rejects.toThrow("sslrootcert=/path/ca.pem");
  }
});

/** What takes a database from each schema, from 2 on, back to the one before it. */
const UNDO = [
  `drop table parts, leftovers; update search set terms = 'old';
    alter table attachments drop column file, drop column byte_parts, drop column passage_parts`,
  `drop table audit, running_actions;
    alter table cases drop column created_by, drop column assignee, drop column waiting_actions`,
];

test.each([1, 2])("a database of schema %i is migrated, and everyone finds and reads its cases", async (version) => {
  const { cases, open, run, sql } = await testCases();
  const { id } = await run({ request: "It cost $8,400.", files: [{ name: "a.md", bytes: Buffer.from("A.") }] });
  await cases.close();
  await sql([...UNDO.slice(version - 1), `delete from migrations where version > ${version}`].join(";"));
  const later = (await open()).as({ name: "ana", lead: false });
  expect((await later.list({ q: "8400" })).cases).toMatchObject([{ id }]);
  expect(String((await later.attachment(id, 0)).bytes)).toBe("A.");
});

test("a server takes up a case that was stored but never queued, and leaves a running one to BullMQ", async () => {
  const { cases, open, sql, startStuck, overrides, callsOf } = await testCases();
  const id = await startStuck();
  const server = await open({ adopt: true });
  overrides.cat = never;
  await cases.close();
  await eventually(() => expect(callsOf("cat")).toHaveLength(2));
  expect(await sql("select lease_until from cases")).toEqual([{ lease_until: Number.MAX_SAFE_INTEGER }]);
  overrides.cat = undefined;
  await server.close();
  expect((await (await open({ adopt: true })).settled(id)).status).toBe("done");
});
