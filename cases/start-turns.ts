import { randomUUID } from "node:crypto";
import type { CaseInfo } from "../contracts/case.ts";
import type { CaseSetup } from "../contracts/case-export.ts";
import type { Document } from "../contracts/document.ts";
import { findTitled } from "../contracts/labels.ts";
import { caseLanguage } from "../contracts/language.ts";
import { enforceLimit } from "../contracts/limits.ts";
import { readAttachments } from "../documents/read-document.ts";
import { planTurn } from "../graphs/plan-turn.ts";
import type { Team } from "../team-files/team.ts";
import { traceHeaders } from "../tracing/propagation.ts";
import type { Context, NewCase, NewTurn, Started } from "./cases.ts";
import { type Act, type Changed, caseChanged, changeCase, countFiles, record } from "./change-case.ts";
import { creatorOf, requirePerson } from "./people.ts";
import type { Runner } from "./runner.ts";
import { insertAttachments, type Stage, type StagedFile, withStaging } from "./store/attachments.ts";
import { writeAudit } from "./store/audit-log.ts";
import { findRow, insertRow, readSetup } from "./store/case-rows.ts";
import { isOrphan } from "./store/leases.ts";
import { type Remember, submitOnce } from "./submit-once.ts";
import { folderToRemember, teamOfCase } from "./team-of-case.ts";
import { requireStatus, requireTitle, resume } from "./transitions.ts";

const TITLE_CHARACTERS = 80;

export function createCase(context: Context, runner: Runner, input: NewCase): Promise<Started> {
  return submit(context, null, input, async (remember, stage) => {
    const { review, only, decision, chat, thread } = input;
    const setup: CaseSetup = { review, only, decision, chat, thread, context: input.context };
    const team = await context.teamToOpen(input.team);
    const title = requireTitle(input.title ?? titleOf(input.request));
    const assignee = input.assignee ? await requirePerson(context, input.assignee) : null;
    const { started, files } = await prepareTurn(context, runner, team, setup, input, stage);
    const times = { createdAt: started.at, updatedAt: started.at };
    const opened = { id: randomUUID(), team: team.name, title, ...times, assignee, waitingActions: 0 };
    const folder = folderToRemember(input.team, team);
    const changed = await context.database.write(async (db) => {
      await runner.admit(db);
      const info: CaseInfo = { ...opened, status: "running", createdBy: await creatorOf(db, context) };
      const row = await insertRow(db, info, setup, folder);
      await remember(db, { case_key: row.key, turn: 0, after_event: 0 });
      await insertAttachments(db, row.key, 0, files);
      if (assignee) await writeAudit(db, context.caller, info, { act: "case.assigned", details: { assignee } });
      return record(db, row, { ...info, turns: [] }, [started, caseChanged(info, "running")]);
    });
    return launch(runner, changed, team);
  });
}

export function followUp(context: Context, runner: Runner, id: string, input: NewTurn): Promise<Started> {
  const requireAtRest = (current: Pick<CaseInfo, "status">) =>
    requireStatus(current, "take a follow-up", ["done", "awaiting_decision", "failed", "canceled"]);
  return submit(context, id, input, async (remember, stage) => {
    const row = await context.database.read((db) => findRow(db, id, context.caller));
    requireAtRest(row);
    const opened = await context.database.read((db) => readSetup(db, row));
    const team = await teamOfCase(context, row);
    // The team may have lost a specialist since the case was opened. If none of the chosen ones is left, the turn is
    // routed afresh.
    const only = opened.only?.filter((name) => findTitled(team.specialists, name)?.critic === false);
    const setup = { ...opened, only };
    const { started, files } = await prepareTurn(context, runner, team, setup, input, stage);
    const addTurn: Act = async (current, { key, last_event }, db) => {
      requireAtRest(current);
      await runner.admit(db);
      const index = current.turns.length;
      await remember(db, { case_key: key, turn: index, after_event: last_event });
      await insertAttachments(db, key, countFiles(current), files);
      const language = caseLanguage(
        started.request,
        [...(setup.chat ?? []), ...current.turns].map(({ request }) => request),
      );
      return [{ ...started, index, language }, caseChanged(current, "running")];
    };
    const changed = await changeCase(context, id, addTurn, { earlier: await context.recent.read(row) });
    return launch(runner, changed, team);
  });
}

export async function resumeCase(context: Context, runner: Runner, id: string): Promise<Started> {
  const changed = await changeCase(
    context,
    id,
    async (current, row, db) => {
      // If no server is running, nothing else would take up the case of a command that was killed.
      const events = !context.adopt && isOrphan(row) ? [] : resume(current, context.models);
      await runner.admit(db);
      return events;
    },
    { deed: { act: "case.resumed" } },
  );
  return launch(runner, changed);
}

const submit = (
  context: Context,
  caseId: string | null,
  input: NewTurn,
  start: (remember: Remember, stage: Stage) => Promise<Started>,
) => submitOnce(context, caseId, input, (remember) => withStaging(context.database, (stage) => start(remember, stage)));

async function prepareTurn(
  { database, models }: Context,
  runner: Runner,
  team: Team,
  setup: CaseSetup,
  input: NewTurn,
  stage: Stage,
) {
  const { request, review = setup.review, only = setup.only, facts, summary, files: uploads = [] } = input;
  const plan = (attachments: Document[]) =>
    planTurn({
      team,
      models,
      request,
      attachments,
      review,
      only,
      facts,
      summary,
      decision: setup.decision,
      earlier: setup.chat,
    });
  if (uploads.length === 0) return { started: plan([]), files: [] };

  // Reading files is slow, so a bad request or a full queue is refused first.
  const readable = uploads.filter(({ unread }) => unread === undefined);
  enforceLimit("MAX_UPLOAD_FILES", readable.length, "The number of files");
  plan([]);
  await database.read((db) => runner.admit(db));

  const { encoding, onProgress, signal } = input;
  const read = await readAttachments(readable, { encoding, onProgress, signal });
  const documents: Document[] = [];
  const files: StagedFile[] = [];
  for (const { name, bytes, unread: error } of uploads) {
    const document = (error === undefined && read.shift()) || {
      name,
      pages: null,
      unreadPages: [],
      passages: [],
      error,
    };
    documents.push(document);
    files.push(await stage(document, bytes));
    signal?.throwIfAborted();
  }
  return { started: plan(documents), files };
}

function launch(runner: Runner, { row, case: current, after }: Changed, team?: Team): Started {
  const known = { team, case: current, lastEvent: row.last_event };
  if (row.status === "running") runner.start({ ...row, trace: traceHeaders() }, known);
  return { case: current, turn: current.turns.length - 1, after, repeated: false };
}

function titleOf(request: string): string {
  const line = request.replace(/\s+/g, " ").trim();
  const characters = [...line.slice(0, 2 * TITLE_CHARACTERS + 1)];
  if (characters.length <= TITLE_CHARACTERS) return line;
  const start = characters.slice(0, TITLE_CHARACTERS - 1).join("");
  return `${start.trimEnd()}…`;
}
