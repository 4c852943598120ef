import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import Libsql from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { openSqlite } from "../../cases/store/open-sqlite.ts";
import { watchHealth } from "../../cases/store/watch-health.ts";
import { databases, eventually, largeFile, testCases } from "../support/test-cases.ts";

const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

test.skipIf(process.platform === "win32")("only its owner can read the database", async () => {
  const { place, run } = await testCases();
  await run();
  expect([place.dataDir, ...filesIn(place.dataDir)].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0, 0, 0]);
});

test("no trace of a deleted case stays on disk", async () => {
  const { cases, place, run, overrides } = await testCases();
  await run();
  overrides.ann = () => "zqxanswer";
  const files = [{ name: "zqxname.md", bytes: Buffer.from("zqxfile") }, largeFile("large.txt", "zqxlarge")];
  const { id } = await run({ request: "zqxrequest", context: "zqxcontext", files });
  overrides.ann = undefined;
  await cases.rename(id, "zqxtitle");
  await run();
  const holdsTraces = () => filesIn(place.dataDir).some((file) => readFileSync(file).includes("zqx"));
  expect(holdsTraces()).toBe(true);
  await cases.delete(id);
  expect(holdsTraces()).toBe(false);
  expect((await cases.list({ q: "safe" })).cases).toHaveLength(2);
});

test("a deleted case's text leaves the log once another program has stopped reading", async () => {
  const { cases, place, run } = await testCases();
  const { id } = await run({ request: "zqxrequest" });
  const other = new Libsql(join(place.dataDir, "plenum.db"));
  other.exec("begin");
  other.prepare("select * from cases").all();
  await cases.delete(id);
  other.exec("commit");
  await eventually(() => expect(filesIn(place.dataDir).some((file) => readFileSync(file).includes("zqx"))).toBe(false));
});

test("while another program holds the write lock, reads go on and writes wait", async () => {
  const { cases, place, run } = await testCases();
  const { id } = await run();
  const other = new Libsql(join(place.dataDir, "plenum.db"));
  other.exec("begin immediate");
  const renamed = cases.rename(id, "Later");
  await sleep(100);
  await cases.check();
  expect((await cases.get(id)).title).toBe("Is it safe?");
  other.exec("commit");
  expect((await renamed).title).toBe("Later");
});

test("the health check fails for as long as there is no room", async () => {
  const { database, check } = watchHealth(await openSqlite((await databases.fresh()).dataDir));
  onTestFinished(() => database.close());
  const run = (query) => database.write((db) => query.execute(db));
  await run(sql`create table t (v)`);
  await run(sql`pragma max_page_count = 1`);
  await expect(run(sql`insert into t values (zeroblob(100000))`)).rejects.toThrow("is full");
  await expect(check()).rejects.toThrow("is full");
  await run(sql`pragma max_page_count = 10000`);
  await check();
  expect((await run(sql`select 1 from parts`)).rows).toEqual([]);
});

test("a database from a newer release is refused untouched", async () => {
  const { dataDir } = await databases.fresh();
  mkdirSync(dataDir);
  const file = join(dataDir, "plenum.db");
  new Libsql(file).exec("create table migrations (version integer); insert into migrations values (9999)");
  const before = readFileSync(file);
  await expect(openSqlite(dataDir)).rejects.toThrow(/newer release.*9999/);
  expect([filesIn(dataDir), readFileSync(file)]).toEqual([[file], before]);
});

test("a file that is no database is named, and kept", async () => {
  const { dataDir } = await databases.fresh();
  mkdirSync(dataDir);
  const file = join(dataDir, "plenum.db");
  writeFileSync(file, "My notes. ".repeat(100));
  await expect(openSqlite(dataDir)).rejects.toMatchObject({
    code: "storage_failed",
    message: expect.stringContaining(file),
  });
  expect(readFileSync(file, "utf8")).toBe("My notes. ".repeat(100));
});

test("writes that share a commit fail alone, and a full disk is named and passes", async () => {
  const database = await openSqlite((await databases.fresh()).dataDir);
  onTestFinished(() => database.close());
  const run = (query) => database.write(async (db) => (await query.execute(db)).rows);
  await run(sql`create table t (v)`);
  const halfDone = database.write(async (db) => {
    await sql`insert into t values (2)`.execute(db);
    throw new Error("Changed my mind.");
  });
  const results = await Promise.allSettled([halfDone, run(sql`insert into t values (1)`)]);
  expect(results.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);

  await run(sql`pragma max_page_count = 100`);
  await expect(run(sql`insert into t values (zeroblob(1000000))`)).rejects.toThrow(/disk .* is full/);
  expect(await run(sql`select v from t`)).toEqual([{ v: 1 }]);
  await run(sql`pragma max_page_count = 10000`);
  await run(sql`insert into t values (zeroblob(1000000))`);
  expect(await run(sql`select 1 from t`)).toHaveLength(2);
});
