import { pipeline } from "node:stream/promises";
import type { Response } from "express";
import { z } from "zod";
import { frameOf, hangUpSignal, sendFrames } from "../a2a-servers/event-stream.ts";
import type { Cases, Started, StoredEvent } from "../cases/cases.ts";
import { Drawing, EventsQuery, ExportQuery, FileQuery, People } from "../contracts/api.ts";
import { AuditPage, AuditQuery } from "../contracts/audit.ts";
import { Case } from "../contracts/case.ts";
import { CaseExport } from "../contracts/case-export.ts";
import {
  ActionRequest,
  CasePage,
  CaseQuery,
  CaseRequest,
  CaseUpdate,
  DecisionRequest,
  TurnRequest,
} from "../contracts/case-requests.ts";
import { PlenumError } from "../contracts/errors.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { TaskInput } from "../contracts/task.ts";
import { describeGraph } from "../graphs/describe-graph.ts";
import { decideOnce } from "./decide-once.ts";
import { markRepeated } from "./keyed-calls.ts";
import { type Route, route } from "./route.ts";
import { sendCase } from "./send-case.ts";
import { FILE_MEDIA, sendFile, sendPage } from "./send-file.ts";

const EventId = z
  .string()
  .regex(/^\d{1,15}$/, "must be the id of an event")
  .transform(Number);

/** How a caller declines the body of a reply, as in RFC 7240. */
const MINIMAL = /(^|,)\s*return\s*=\s*"?minimal\b/i;

export const caseRoutes: Route[] = [
  route({
    method: "post",
    path: "/api/cases",
    summary: "Open a case. It is stored before the reply, and runs on.",
    headers: ["Idempotency-Key"],
    body: CaseRequest,
    uploads: "optional",
    status: 201,
    reply: Case,
    async handle({ cases, body, files, reading, idempotencyKey, base, response }) {
      const started = await cases.create({ ...body, files, ...reading, idempotencyKey });
      response.location(`${base}/api/cases/${started.case.id}`);
      return caseOf(started, response);
    },
  }),
  route({
    method: "get",
    path: "/api/cases",
    summary: "List and search the cases that the caller may see, newest first",
    query: CaseQuery,
    reply: CasePage,
    handle: ({ cases, query }) => cases.list(query),
  }),
  route({
    method: "get",
    path: "/api/cases/:id",
    summary: "Read a case. The reply's Last-Event-ID header names the last event that it reflects.",
    reply: Case,
    async handle({ cases, params, response }) {
      const snapshot = await cases.snapshot(params.id);
      response.set("Last-Event-ID", String(snapshot.after));
      return snapshot.case;
    },
  }),
  route({
    method: "patch",
    path: "/api/cases/:id",
    summary: "Change a case's title, its assignee or both",
    body: CaseUpdate,
    reply: Case,
    handle: ({ cases, params, body }) => cases.update(params.id, body),
    repeat: ({ cases, params }) => cases.get(params.id),
  }),
  route({
    method: "delete",
    path: "/api/cases/:id",
    summary: "Delete a case, with its events and attachments",
    status: 204,
    handle: ({ cases, params }) => cases.delete(params.id),
    repeat() {},
  }),
  route({
    method: "get",
    path: "/api/cases/:id/events",
    summary: "Stream a case's events until it pauses or, with follow, for good. Each one's data is a CaseEvent.",
    headers: ["Last-Event-ID"],
    query: EventsQuery,
    media: ["text/event-stream"],
    async handle({ cases, params: { id }, query: { follow }, request, response }) {
      const after = parseWith(EventId, request.get("Last-Event-ID") || "0", "bad_request", "Last-Event-ID");
      const signal = hangUpSignal(response);
      // An unknown case is refused before the stream opens.
      await cases.info(id);
      await sendFrames(response, framesOf(cases[follow ? "events" : "follow"](id, { after, signal })), signal);
    },
  }),
  route({
    method: "post",
    path: "/api/cases/:id/turns",
    summary:
      "Follow up on a case that is neither running nor on hold. With Prefer: return=minimal, the reply has no body.",
    headers: ["Idempotency-Key", "Prefer"],
    body: TurnRequest,
    uploads: "optional",
    status: 201,
    reply: Case,
    async handle({ cases, params, body, files, reading, idempotencyKey, request, response }) {
      const started = await cases.followUp(params.id, { ...body, files, ...reading, idempotencyKey });
      const current = caseOf(started, response.status(201));
      if (!MINIMAL.test(request.get("Prefer") ?? "")) return sendCase(response, current);
      response.set({ "Preference-Applied": "return=minimal", "Last-Event-ID": String(started.after) }).end();
    },
  }),
  route({
    method: "post",
    path: "/api/cases/:id/decision",
    summary: "Decide a case that awaits it. The token's name is recorded as who decided.",
    headers: ["Idempotency-Key"],
    body: DecisionRequest,
    reply: Case,
    async handle({ cases, caller, params, body, idempotencyKey, response }) {
      const decision = { ...body, by: caller.name };
      if (!idempotencyKey) return cases.decide(params.id, decision);
      return caseOf(await decideOnce(cases, params.id, decision), response);
    },
  }),
  route({
    method: "post",
    path: "/api/cases/:id/actions/:action",
    summary: "Approve or reject a proposed action. An approved one runs once, and has its outcome in the reply.",
    body: ActionRequest,
    reply: Case,
    handle: async ({ cases, params, body, response }) =>
      caseOf(await cases.answerAction(params.id, params.action, body), response),
  }),
  route({
    method: "post",
    path: "/api/cases/:id/hold",
    summary: "Put a case on hold",
    reply: Case,
    handle: ({ cases, params }) => cases.hold(params.id),
    repeat: ({ cases, params }) => cases.get(params.id),
  }),
  route({
    method: "post",
    path: "/api/cases/:id/cancel",
    summary: "Cancel a case, keeping its finished opinions",
    reply: Case,
    handle: ({ cases, params }) => cases.cancel(params.id),
    repeat: ({ cases, params }) => cases.get(params.id),
  }),
  route({
    method: "post",
    path: "/api/cases/:id/resume",
    summary: "Run what was held or failed",
    reply: Case,
    handle: async ({ cases, params }) => (await cases.resume(params.id)).case,
    repeat: ({ cases, params }) => cases.get(params.id),
  }),
  route({
    method: "get",
    path: "/api/cases/:id/export",
    summary: "Download a case",
    query: ExportQuery,
    reply: CaseExport,
    media: ["text/markdown"],
    async handle({ cases, params: { id }, query: { format }, response }) {
      if (format === "markdown") {
        const markdown = await cases.exportMarkdown(id);
        return response.attachment(`case-${id}.md`).send(markdown);
      }
      await pipeline(await cases.exportStream(id), response.attachment(`case-${id}.json`));
    },
  }),
  route({
    method: "get",
    path: "/api/cases/:id/tasks/:task/input",
    summary: "Read all that a task was sent, with the older memory that its record omits",
    reply: TaskInput,
    handle: ({ cases, params }) => cases.input(params.id, params.task),
  }),
  route({
    method: "get",
    path: "/api/cases/:id/turns/:index/graph",
    summary: "Draw the graph that a turn ran, whatever has become of its team since",
    reply: Drawing,
    async handle({ cases, params }) {
      const { turns } = await cases.get(params.id);
      const { team, options } = itemAt(turns, params.index, "turn");
      return describeGraph(team, options.review);
    },
  }),
  route({
    method: "get",
    path: "/api/cases/:id/turns/:index/attachments/:position",
    summary: "Download an attachment as it was uploaded. With inline, a browser shows a PDF or a picture.",
    query: FileQuery,
    media: FILE_MEDIA,
    handle: async ({ cases, params, query, response }) =>
      sendFile(response, await attachmentAt(cases, params), query.inline),
  }),
  route({
    method: "get",
    path: "/api/cases/:id/turns/:index/attachments/:position/pages/:page",
    summary: "Draw a page of an attached PDF. Pages count from 1.",
    media: ["image/png"],
    handle: async ({ cases, params, response }) => sendPage(response, await attachmentAt(cases, params), params.page),
  }),
  route({
    method: "get",
    path: "/api/people",
    summary: "List those whom a case can be assigned to",
    reply: People,
    handle: ({ cases }) => cases.people(),
  }),
  route({
    method: "get",
    path: "/api/audit",
    summary: "Read who did what, newest first. Anyone but a lead must name a case.",
    query: AuditQuery,
    reply: AuditPage,
    handle: ({ cases, query }) => cases.audit(query),
  }),
];

function caseOf(started: Pick<Started, "case" | "repeated">, response: Response): Case {
  if (started.repeated) markRepeated(response);
  return started.case;
}

async function attachmentAt(cases: Cases, { id, index, position }: Record<"id" | "index" | "position", string>) {
  const { turns } = await cases.get(id);
  const wanted = itemAt(itemAt(turns, index, "turn").attachments, position, "attachment");
  return cases.attachment(id, turns.flatMap((turn) => turn.attachments).indexOf(wanted));
}

async function* framesOf(events: AsyncIterable<StoredEvent>): AsyncIterable<string> {
  for await (const { id, event } of events) yield frameOf(event, id);
}

function itemAt<Item>(items: Item[], position: string, what: string): Item {
  const item = /^\d+$/.test(position) ? items[Number(position)] : undefined;
  if (item) return item;
  throw new PlenumError("not_found", `No ${what} "${position}": there are ${items.length}, counted from 0.`);
}
