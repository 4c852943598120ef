import { randomUUID } from "node:crypto";
import type { CaseInfo } from "../contracts/case.ts";
import type { CaseSetup } from "../contracts/case-export.ts";
import type { Document } from "../contracts/document.ts";
import { PlenumError } from "../contracts/errors.ts";
import { enforceLimit } from "../contracts/limits.ts";
import { readDocument } from "../documents/read-document.ts";
import { planTurn } from "../graphs/plan-turn.ts";
import type { Team } from "../team-files/team.ts";
import { traceHeaders } from "../tracing/propagation.ts";
import { requireStatus, requireTitle, resume } from "./actions.ts";
import type { NewCase, NewTurn, Started, Upload } from "./cases.ts";
import { type Changed, caseChanged, changeCase, record } from "./change-case.ts";
import type { Context } from "./context.ts";
import type { Runner } from "./runner.ts";
import { type Attachment, insertAttachments } from "./store/attachments.ts";
import { findRow, insertRow, readSetup } from "./store/case-rows.ts";
import { isOrphan } from "./store/leases.ts";
import { submitOnce } from "./submit-once.ts";
import { folderToRemember, teamOfCase } from "./team-of-case.ts";

const TITLE_CHARACTERS = 80;

export function createCase(context: Context, runner: Runner, input: NewCase): Promise<Started> {
  return submitOnce(context, null, input, async (remember) => {
    const { review, only, decision, chat, thread } = input;
    const setup: CaseSetup = { review, only, decision, chat, thread, context: input.context };
    const team = await context.teams(input.team);
    const { started, files } = await prepareTurn(context, runner, team, setup, input);
    const title = requireTitle(input.title ?? titleOf(input.request));
    const times = { createdAt: started.at, updatedAt: started.at };
    const info: CaseInfo = { id: randomUUID(), team: team.name, title, ...times, status: "running" };
    const folder = folderToRemember(input.team, team);
    const changed = await context.database.write(async (db) => {
      await runner.admit(db);
      const row = await insertRow(db, info, setup, folder);
      await remember(db, { case_key: row.key, turn: 0, after_event: 0 });
      await insertAttachments(db, row.key, 0, files);
      return record(db, row, { ...info, turns: [] }, [started, caseChanged(info, "running")]);
    });
    return launch(runner, changed, team);
  });
}

export function followUp(context: Context, runner: Runner, id: string, input: NewTurn): Promise<Started> {
  const requireAtRest = (current: Pick<CaseInfo, "id" | "status">) =>
    requireStatus(current, "take a follow-up", ["done", "awaiting_decision", "failed", "canceled"]);
  return submitOnce(context, id, input, async (remember) => {
    const row = await context.database.read((db) => findRow(db, id));
    requireAtRest(row);
    const setup = await context.database.read((db) => readSetup(db, row));
    const team = await teamOfCase(context, row);
    const { started, files } = await prepareTurn(context, runner, team, setup, input);
    const changed = await changeCase(context, id, async (current, { key, last_event }, db) => {
      requireAtRest(current);
      await runner.admit(db);
      const index = current.turns.length;
      await remember(db, { case_key: key, turn: index, after_event: last_event });
      await insertAttachments(db, key, current.turns.flatMap(({ attachments }) => attachments).length, files);
      return [{ ...started, index }, caseChanged(current, "running")];
    });
    return launch(runner, changed, team);
  });
}

export async function resumeCase(context: Context, runner: Runner, id: string): Promise<Started> {
  const changed = await changeCase(context, id, async (current, row, db) => {
    // With no server about, nothing else would take up the case of a command that was killed.
    const events = !context.adopt && isOrphan(row) ? [] : resume(current, context.models);
    await runner.admit(db);
    return events;
  });
  return launch(runner, changed);
}

async function prepareTurn(
  { database, models }: Context,
  runner: Runner,
  team: Team,
  setup: CaseSetup,
  input: NewTurn,
) {
  const { request, review = setup.review, only = setup.only, facts, summary, files: uploads = [] } = input;
  enforceLimit("MAX_UPLOAD_FILES", uploads.length, "The number of files");
  // Reading files is slow, and a full queue is to be refused quickly.
  if (uploads.length) await database.read((db) => runner.admit(db));
  const files: Attachment[] = [];
  for (const upload of uploads) files.push({ document: await documentOf(upload), bytes: upload.bytes });
  const attachments = files.map(({ document }) => document);
  const options = { review, only, facts, summary, decision: setup.decision };
  return { started: planTurn({ team, models, request, attachments, ...options }), files };
}

function documentOf({ name, bytes, mayBeUnreadable }: Upload): Promise<Document> {
  return readDocument(name, bytes).catch((error) => {
    if (!mayBeUnreadable || !(error instanceof PlenumError)) throw error;
    return { name, pages: null, unreadPages: [], passages: [], error: error.message };
  });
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
