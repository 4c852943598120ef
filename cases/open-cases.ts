import { LIMITS } from "../contracts/limits.ts";
import { dataDir } from "../documents/data-dir.ts";
import { cancel, decide, hold, requireTitle } from "./actions.ts";
import { caseMarkdown } from "./case-markdown.ts";
import type { Cases, CasesOptions } from "./cases.ts";
import { caseChanged, changeCase } from "./change-case.ts";
import type { Context } from "./context.ts";
import { readInput } from "./read-input.ts";
import { Runner } from "./runner.ts";
import { createCase, followUp, resumeCase } from "./start-turns.ts";
import { readUpload } from "./store/attachments.ts";
import { deleteRow, findRow, infoOf } from "./store/case-rows.ts";
import { readCase } from "./store/event-log.ts";
import { listCases } from "./store/list-cases.ts";
import { listThreads } from "./store/threads.ts";
import { streamEvents } from "./stream-events.ts";
import { findSubmitted } from "./submit-once.ts";
import { exportCase, importCase } from "./transfer.ts";
import { Watch } from "./watch.ts";

/** Opens the database, and brings its schema up to date. Call `close` when done. */
export async function openCases(options: CasesOptions): Promise<Cases> {
  const { models, teams, adopt = false, onError = () => {} } = options;
  const { maxRunning = LIMITS.MAX_RUNNING_CASES, maxQueued = LIMITS.MAX_QUEUED_CASES } = options;
  const url = options.databaseUrl ?? (options.dataDir ? undefined : process.env.PLENUM_DATABASE_URL);
  const database = url
    ? await (await import("./store/open-postgres.ts")).openPostgres(url)
    : await (await import("./store/open-sqlite.ts")).openSqlite(options.dataDir ?? dataDir());
  const context = { models, teams, adopt, maxRunning, maxQueued, onError, database, watch: new Watch(database) };
  const runner = new Runner(context);
  const cases = assemble(context, runner);
  if (!adopt) return cases;
  try {
    await runner.adopt(
      url ? async (run) => (await import("./join-bullmq.ts")).joinBullmq(context, url, run) : undefined,
    );
    return cases;
  } catch (error) {
    await cases.close();
    throw error;
  }
}

function assemble(context: Context, runner: Runner): Cases {
  const { database, watch } = context;
  const change = async (id: string, act: Parameters<typeof changeCase>[2]) => (await changeCase(context, id, act)).case;
  const snapshot = (id: string) =>
    database.read(async (db) => {
      const row = await findRow(db, id);
      return { case: await readCase(db, row), after: row.last_event };
    });
  const get = async (id: string) => (await snapshot(id)).case;
  let closed: Promise<void> | undefined;

  return {
    create: (input) => createCase(context, runner, input),
    followUp: (id, input) => followUp(context, runner, id, input),
    resume: (id) => resumeCase(context, runner, id),
    decide: (id, decision) => change(id, (current) => decide(current, decision)),
    hold: (id) => change(id, hold),
    cancel: (id) => change(id, cancel),
    rename: (id, title) => change(id, ({ status }) => [caseChanged({ title: requireTitle(title) }, status)]),
    async delete(id) {
      watch.publish(await database.write((db) => deleteRow(db, id)), "gone");
      await database.scrub().catch(context.onError);
    },

    get,
    info: async (id) => infoOf(await database.read((db) => findRow(db, id))),
    input: (id, taskId) => database.read((db) => readInput(db, id, taskId)),
    snapshot,
    list: (query = {}) => listCases(database, query),
    threads: (query) => listThreads(database, query),
    submitted: (key) => findSubmitted(database, key),
    attachment: (id, index) => database.read(async (db) => readUpload(db, await findRow(db, id), index)),

    events: (id, options = {}) => streamEvents(context, id, options, "end"),
    follow: (id, options = {}) => streamEvents(context, id, options, "pause"),
    async settled(id, signal) {
      const { last_event: after } = await database.read((db) => findRow(db, id));
      for await (const _ of streamEvents(context, id, { after, signal }, "pause"));
      return get(id);
    },

    exportJson: (id) => exportCase(database, id),
    exportMarkdown: async (id) => caseMarkdown(await get(id)),
    import: (exported) => importCase(database, exported),

    async check() {
      runner.requireOpen();
      await listCases(database, { limit: 1 });
    },
    drain: (graceMs) => runner.drain(graceMs),
    close() {
      closed ??= runner
        .close()
        .then(() => watch.close())
        .then(() => database.close());
      return closed;
    },
  };
}
