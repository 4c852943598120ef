import { LIMITS } from "../contracts/limits.ts";
import { dataDir } from "../documents/data-dir.ts";
import { cancel, decide, hold, requireTitle } from "./actions.ts";
import { caseMarkdown } from "./case-markdown.ts";
import type { Cases, CasesOptions, Context } from "./cases.ts";
import { caseChanged, changeCase } from "./change-case.ts";
import { readInput } from "./earlier-turns.ts";
import { openLeaseQueue } from "./lease-queue.ts";
import { repeat } from "./repeat.ts";
import { loadGraphs } from "./run-attempt.ts";
import { type Run, Runner } from "./runner.ts";
import { createCase, followUp, resumeCase } from "./start-turns.ts";
import { clearLeftovers, readUpload } from "./store/attachments.ts";
import { deleteRow, findRow, infoOf, moveTeam } from "./store/case-rows.ts";
import { readCase } from "./store/event-log.ts";
import { listCases } from "./store/list-cases.ts";
import { listThreads } from "./store/threads.ts";
import { watchHealth } from "./store/watch-health.ts";
import { findSubmitted } from "./submit-once.ts";
import { exportCase, exportText, importCase, importText } from "./transfer.ts";
import { streamEvents, Watch } from "./watch.ts";

const CLEARING_MS = 2000;

/** Opens the database, and brings its schema up to date. Call `close` when done. */
export async function openCases(options: CasesOptions): Promise<Cases> {
  const { models, teams, teamToOpen = teams, adopt = false, onError = () => {} } = options;
  const { maxRunning = LIMITS.MAX_RUNNING_CASES, maxQueued = LIMITS.MAX_QUEUED_CASES } = options;
  const url = options.databaseUrl ?? (options.dataDir ? undefined : process.env.PLENUM_DATABASE_URL);
  const { database, check } = watchHealth(
    url
      ? await (await import("./store/open-postgres.ts")).openPostgres(url)
      : await (await import("./store/open-sqlite.ts")).openSqlite(options.dataDir ?? dataDir()),
  );
  const watch = new Watch(database);
  const context = { models, teams, teamToOpen, adopt, maxRunning, maxQueued, onError, database, watch };
  const openQueue = async (run: Run) =>
    url && adopt
      ? (await import("./bullmq-queue.ts")).openBullmqQueue(context, run, url)
      : openLeaseQueue(context, run);
  try {
    if (adopt) await loadGraphs();
    return assemble(context, await Runner.open(context, openQueue), check);
  } catch (error) {
    await database.close();
    throw error;
  }
}

function assemble(context: Context, runner: Runner, checkDatabase: () => Promise<void>): Cases {
  const { database, watch } = context;
  const clear = () => clearLeftovers(database).catch(context.onError);
  const stopClearing = repeat(CLEARING_MS, clear);
  const rowOf = (id: string) => database.read((db) => findRow(db, id));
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
      await clear();
    },
    moveTeam: (from, to) => database.write((db) => moveTeam(db, from, to)),

    get,
    info: async (id) => infoOf(await rowOf(id)),
    input: (id, taskId) => database.read((db) => readInput(db, id, taskId)),
    snapshot,
    list: (query = {}) => listCases(database, query),
    threads: (query) => listThreads(database, query),
    submitted: (key) => findSubmitted(database, key),
    attachment: async (id, index) => readUpload(database, await rowOf(id), index),

    events: (id, options = {}) => streamEvents(context, id, options, "end"),
    follow: (id, options = {}) => streamEvents(context, id, options, "pause"),
    async settled(id, signal) {
      const { last_event: after } = await rowOf(id);
      for await (const _ of streamEvents(context, id, { after, signal }, "pause"));
      return get(id);
    },

    exportJson: (id) => exportCase(database, id),
    exportStream: (id) => exportText(database, id),
    exportMarkdown: async (id) => caseMarkdown(await get(id)),
    import: (exported) => importCase(database, exported),
    importStream: (text) => importText(database, text),

    async check() {
      runner.requireOpen();
      await checkDatabase();
    },
    drain: (graceMs) => runner.drain(graceMs),
    close() {
      closed ??= runner
        .close()
        .then(() => watch.close())
        .then(stopClearing)
        .then(clear)
        .then(() => database.close());
      return closed;
    },
  };
}
