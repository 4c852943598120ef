import { z } from "zod";
import { frameOf, hangUpSignal, sendFrames } from "../a2a-servers/event-stream.ts";
import type { Cases, StoredEvent } from "../cases/cases.ts";
import { Drawing, EventsQuery, ExportQuery } from "../contracts/api.ts";
import { Case } from "../contracts/case.ts";
import { CaseExport } from "../contracts/case-export.ts";
import {
  CasePage,
  CaseQuery,
  CaseRequest,
  DecisionRequest,
  RenameRequest,
  TurnRequest,
} from "../contracts/case-requests.ts";
import { PlenumError } from "../contracts/errors.ts";
import { inertJson } from "../contracts/inert-json.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { TaskInput } from "../contracts/task.ts";
import { describeGraph } from "../graphs/describe-graph.ts";
import { callerOf } from "./callers.ts";
import { type Route, route } from "./route.ts";

const EventId = z
  .string()
  .regex(/^\d{1,15}$/, "must be the id of an event")
  .transform(Number);

export const caseRoutes = (cases: Cases): Route[] => [
  route({
    method: "post",
    path: "/api/cases",
    summary: "Open a case. It is stored before the reply, and runs on.",
    headers: ["Idempotency-Key"],
    body: CaseRequest,
    uploads: true,
    status: 201,
    reply: Case,
    async handle({ body, files, idempotencyKey, base, response }) {
      const started = await cases.create({ ...body, files, idempotencyKey });
      response.location(`${base}/api/cases/${started.case.id}`);
      return started.case;
    },
  }),
  route({
    method: "get",
    path: "/api/cases",
    summary: "List and search cases, newest first",
    query: CaseQuery,
    reply: CasePage,
    handle: ({ query }) => cases.list(query),
  }),
  route({
    method: "get",
    path: "/api/cases/:id",
    summary: "Read a case. The reply's Last-Event-ID header names the last event that it reflects.",
    reply: Case,
    async handle({ params, response }) {
      const snapshot = await cases.snapshot(params.id);
      response.set("Last-Event-ID", String(snapshot.after));
      return snapshot.case;
    },
  }),
  route({
    method: "patch",
    path: "/api/cases/:id",
    summary: "Change a case's title",
    body: RenameRequest,
    reply: Case,
    handle: ({ params, body }) => cases.rename(params.id, body.title),
  }),
  route({
    method: "delete",
    path: "/api/cases/:id",
    summary: "Delete a case, with its events and attachments",
    status: 204,
    handle: ({ params }) => cases.delete(params.id),
  }),
  route({
    method: "get",
    path: "/api/cases/:id/events",
    summary: "Stream a case's events until it pauses or, with follow, for good. Each one's data is a CaseEvent.",
    headers: ["Last-Event-ID"],
    query: EventsQuery,
    media: ["text/event-stream"],
    async handle({ params: { id }, query: { follow }, request, response }) {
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
    summary: "Follow up on a case that is neither running nor on hold",
    headers: ["Idempotency-Key"],
    body: TurnRequest,
    uploads: true,
    status: 201,
    reply: Case,
    handle: async ({ params, body, files, idempotencyKey }) =>
      (await cases.followUp(params.id, { ...body, files, idempotencyKey })).case,
  }),
  route({
    method: "post",
    path: "/api/cases/:id/decision",
    summary: "Decide a case that awaits it. The token's name is recorded as who decided.",
    body: DecisionRequest,
    reply: Case,
    handle: ({ params, body, response }) => cases.decide(params.id, { ...body, by: callerOf(response) }),
  }),
  route({
    method: "post",
    path: "/api/cases/:id/hold",
    summary: "Put a case on hold",
    reply: Case,
    handle: ({ params }) => cases.hold(params.id),
  }),
  route({
    method: "post",
    path: "/api/cases/:id/cancel",
    summary: "Cancel a case, keeping its finished opinions",
    reply: Case,
    handle: ({ params }) => cases.cancel(params.id),
  }),
  route({
    method: "post",
    path: "/api/cases/:id/resume",
    summary: "Run what was held or failed",
    reply: Case,
    handle: async ({ params }) => (await cases.resume(params.id)).case,
  }),
  route({
    method: "get",
    path: "/api/cases/:id/export",
    summary: "Download a case",
    query: ExportQuery,
    reply: CaseExport,
    media: ["text/markdown"],
    async handle({ params: { id }, query: { format }, response }) {
      const isJson = format === "json";
      const text = isJson ? inertJson(await cases.exportJson(id)) : await cases.exportMarkdown(id);
      response.attachment(`case-${id}.${isJson ? "json" : "md"}`).send(text);
    },
  }),
  route({
    method: "get",
    path: "/api/cases/:id/tasks/:task/input",
    summary: "Read all that a task was sent, with the older memory that its record omits",
    reply: TaskInput,
    handle: ({ params }) => cases.input(params.id, params.task),
  }),
  route({
    method: "get",
    path: "/api/cases/:id/turns/:index/graph",
    summary: "Draw the graph that a turn ran, whatever has become of its team since",
    reply: Drawing,
    async handle({ params }) {
      const { turns } = await cases.get(params.id);
      const { team, options } = itemAt(turns, params.index, "turn");
      return describeGraph(team, options.review);
    },
  }),
  route({
    method: "get",
    path: "/api/cases/:id/turns/:index/attachments/:position",
    summary: "Download an attachment as it was uploaded",
    media: ["application/octet-stream"],
    async handle({ params, response }) {
      const { turns } = await cases.get(params.id);
      const wanted = itemAt(itemAt(turns, params.index, "turn").attachments, params.position, "attachment");
      const index = turns.flatMap((turn) => turn.attachments).indexOf(wanted);
      const { name, bytes } = await cases.attachment(params.id, index);
      // Under its own type, a browser could run an uploaded file as this site's script or style sheet.
      response.attachment(name).type("application/octet-stream").send(bytes);
    },
  }),
];

async function* framesOf(events: AsyncIterable<StoredEvent>): AsyncIterable<string> {
  for await (const { id, event } of events) yield frameOf(event, id);
}

function itemAt<Item>(items: Item[], position: string, what: string): Item {
  const item = /^\d+$/.test(position) ? items[Number(position)] : undefined;
  if (item) return item;
  throw new PlenumError("not_found", `No ${what} "${position}": there are ${items.length}, counted from 0.`);
}
