import { ActionRequest } from "../contracts/case-requests.ts";
import { LIMITS } from "../contracts/limits.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { dataDir } from "../documents/data-dir.ts";
import { ActionRunner } from "./action-runner.ts";
import { caseMarkdown } from "./case-markdown.ts";
import type { Cases, CasesOptions, Context } from "./cases.ts";
import { type Act, changeCase } from "./change-case.ts";
import { readInput } from "./earlier-turns.ts";
import { openLeaseQueue } from "./lease-queue.ts";
import { listPeople, requirePerson } from "./people.ts";
import { RecentCases } from "./recent-cases.ts";
import { repeat } from "./repeat.ts";
import { loadGraphs } from "./run-attempt.ts";
import { type Run, Runner } from "./runner.ts";
import { createCase, followUp, resumeCase } from "./start-turns.ts";
import { type Caller, OPERATOR } from "./store/access.ts";
import { clearLeftovers, readUpload } from "./store/attachments.ts";
import { type Deed, readAudit, writeAudit } from "./store/audit-log.ts";
import { deleteRow, findRow, infoOf, lockRow, moveTeam, readSetup } from "./store/case-rows.ts";
import { readCase } from "./store/event-log.ts";
import { listCases } from "./store/list-cases.ts";
import { listThreads } from "./store/threads.ts";
import { watchHealth } from "./store/watch-health.ts";
import { findSubmitted } from "./submit-once.ts";
import { readTokens } from "./tokens.ts";
import { exportCase, exportText, importCase, importText } from "./transfer.ts";
import { cancel, decide, hold, update } from "./transitions.ts";
import { streamEvents, Watch } from "./watch.ts";

const CLEARING_MS = 2000;

/** Opens the database, and brings its schema up to date. Call `close` when done. */
export async function openCases(options: CasesOptions): Promise<Cases> {
  const { models, teams, teamToOpen = teams, adopt = false, onError = () => {} } = options;
  const { maxRunning = LIMITS.MAX_RUNNING_CASES, maxQueued = LIMITS.MAX_QUEUED_CASES } = options;
  const { PLENUM_TOKENS: tokens, PLENUM_LEADS: leads } = process.env;
  const { hasSignIn = Boolean(tokens?.trim() || leads?.trim()) } = options;
  const { people = () => readTokens(tokens)?.map(({ name }) => name) ?? null } = options;
  const url = options.databaseUrl ?? (options.dataDir ? undefined : process.env.PLENUM_DATABASE_URL);
  const { database, check } = watchHealth(
    url
      ? await (await import("./store/open-postgres.ts")).openPostgres(url)
      : await (await import("./store/open-sqlite.ts")).openSqlite(options.dataDir ?? dataDir()),
  );
  const watch = new Watch(database);
  const settings = { models, teams, teamToOpen, adopt, maxRunning, maxQueued, hasSignIn, people, onError };
  const context = { ...settings, database, watch, recent: new RecentCases(database), caller: OPERATOR };
  const openQueue = async (run: Run) =>
    url && adopt
      ? (await import("./bullmq-queue.ts")).openBullmqQueue(context, run, url)
      : openLeaseQueue(context, run);
  try {
    if (adopt) await loadGraphs();
    const actions = new ActionRunner(context);
    await actions.recover();
    return assemble(context, await Runner.open(context, openQueue), actions, check);
  } catch (error) {
    await database.close();
    throw error;
  }
}

function assemble(context: Context, runner: Runner, actions: ActionRunner, checkDatabase: () => Promise<void>): Cases {
  const { database, watch } = context;
  const stopClearing = repeat(CLEARING_MS, () => clear(context).then(() => actions.recover()));
  let closed: Promise<void> | undefined;

  const as = (caller: Caller): Cases => ({
    as,
    ...callersMethods({ ...context, caller }, runner, actions),
    moveTeam: (from, to) => database.write((db) => moveTeam(db, from, to)),
    import: (exported) => importCase(database, exported),
    importStream: (text) => importText(database, text),

    async check() {
      runner.requireOpen();
      await checkDatabase();
    },
    drain: async (graceMs) => void (await Promise.all([runner.drain(graceMs), actions.drain(graceMs)])),
    close() {
      closed ??= Promise.all([runner.close(), actions.drain(0)])
        .then(() => watch.close())
        .then(stopClearing)
        .then(() => clear(context))
        .then(() => database.close());
      return closed;
    },
  });
  return as(context.caller);
}

const clear = ({ database, onError }: Context) => clearLeftovers(database).catch(onError);

/** The methods whose result depends on who is calling. */
function callersMethods(context: Context, runner: Runner, actions: ActionRunner) {
  const { database, watch, caller } = context;
  const rowOf = (id: string) => database.read((db) => findRow(db, id, caller));
  const change = async (id: string, act: Act, deed?: Deed) => (await changeCase(context, id, act, { deed })).case;
  const snapshot = (id: string) =>
    database.read(async (db) => {
      const row = await findRow(db, id, caller);
      return { case: await readCase(db, row), after: row.last_event };
    });
  const get = async (id: string) => (await snapshot(id)).case;

  return {
    create: (input) => createCase(context, runner, input),
    followUp: (id, input) => followUp(context, runner, id, input),
    resume: (id) => resumeCase(context, runner, id),
    decide: (id, decision) => change(id, (current) => decide(current, decision)),
    async answerAction(id, actionId, request) {
      runner.requireOpen();
      const answer = parseWith(ActionRequest, request, "bad_request", "The answer");
      return actions.answer(context, id, actionId, { ...answer, by: caller.name });
    },
    hold: (id) => change(id, hold, { act: "case.held" }),
    cancel: (id) => change(id, (current) => cancel(current, caller.name), { act: "case.canceled" }),
    rename: (id, title) => change(id, (current) => update(current, { title }, caller.name)),
    async update(id, { title, assignee: given }) {
      await rowOf(id);
      const assignee = given && (await requirePerson(context, given));
      return change(id, (current) => update(current, { title, assignee }, caller.name));
    },
    async delete(id) {
      const key = await database.write(async (db) => {
        const row = await lockRow(db, id, caller);
        await writeAudit(db, caller, infoOf(row), { act: "case.deleted" });
        await deleteRow(db, row);
        return row.key;
      });
      context.recent.forget(key);
      watch.publish(key, "gone");
      await clear(context);
    },
    recordEdit: (team, deed) => database.write((db) => writeAudit(db, caller, { id: null, team }, deed)),

    get,
    info: async (id) => infoOf(await rowOf(id)),
    setup: (id) => database.read(async (db) => readSetup(db, await findRow(db, id, caller))),
    input: (id, taskId) => database.read(async (db) => readInput(db, await findRow(db, id, caller), taskId)),
    snapshot,
    list: (query = {}) => listCases(database, caller, query),
    people: () => listPeople(context),
    audit: (query = {}) => database.read((db) => readAudit(db, caller, query)),
    threads: (query) => listThreads(database, caller, query),
    submitted: (key) => findSubmitted(context, key),
    attachment: async (id, index) => readUpload(database, await rowOf(id), index),

    events: (id, options = {}) => streamEvents(context, id, options, "end"),
    follow: (id, options = {}) => streamEvents(context, id, options, "pause"),
    async settled(id, signal) {
      const { last_event: after } = await rowOf(id);
      for await (const _ of streamEvents(context, id, { after, signal }, "pause"));
      return get(id);
    },

    exportJson: (id) => exportCase(context, id),
    exportStream: (id) => exportText(context, id),
    exportMarkdown: async (id) => caseMarkdown(await get(id)),
  } satisfies Partial<Cases>;
}
