import type { ErrorRequestHandler, Express, Request, RequestHandler, Response } from "express";
import type { Logger } from "pino";
import { hangUpSignal } from "../a2a-servers/event-stream.ts";
import { sendFailure } from "../a2a-servers/guard.ts";
import type { Cases } from "../cases/cases.ts";
import { digestFile } from "../cases/store/digest.ts";
import { PlenumError } from "../contracts/errors.ts";
import { parseFields } from "../contracts/parse-with.ts";
import { callerOf } from "./callers.ts";
import { toChatError } from "./chat/write-chat.ts";
import { idempotencyKeyOf, type KeyedCalls, markRepeated } from "./keyed-calls.ts";
import { reportError } from "./log.ts";
import { readBody } from "./read-body.ts";
import type { Route, RouteCall } from "./route.ts";

export interface Mounting {
  /** Returns the cases that this response's caller may see. */
  casesFor(response: Response): Cases;
  /** `origin` sets the security headers, and checks Host and Origin. */
  guards: { origin: RequestHandler[]; caller: RequestHandler };
  log: Logger;
  publicUrl: string | undefined;
}

export const notFound: RequestHandler = ({ method, originalUrl }, response) => {
  const message = `No route for ${method} ${originalUrl.split("?")[0]}. The routes are listed in api/openapi.json.`;
  sendFailure(response, { code: "not_found", message });
};

/** Adds the routes to the app. It returns the set of calls under way, for a shutdown to wait on. */
export function mountRoutes(app: Express, routes: Route[], keyed: KeyedCalls, mounting: Mounting): Set<Promise<void>> {
  const { casesFor, guards, log, publicUrl } = mounting;
  // A proxy may take a prefix off, which only the public address then tells.
  const publicBase = publicUrl && new URL(publicUrl).pathname.replace(/\/+$/, "");
  const calls = new Set<Promise<void>>();
  app.use(stemsOf(routes), ...guards.origin);
  app.use(stemsOf(routes.filter(({ open }) => !open)), guards.caller);
  for (const route of routes) {
    app[route.method](route.path, (request, response) => {
      if (log.isLevelEnabled("debug")) logCall(route, response, log);
      const call = answer(route, keyed, casesFor(response), request, response, publicBase || request.baseUrl).finally(
        () => calls.delete(call),
      );
      calls.add(call);
      return call;
    });
  }
  const onError: ErrorRequestHandler = (error, request, response, _next) => {
    if (response.destroyed) return;
    const failure = reportError(error, log);
    // Half a reply must not pass for a whole one.
    if (response.headersSent) response.destroy();
    else sendFailure(response, request.path.startsWith("/v1/") ? toChatError(failure) : failure);
  };
  app.use(stemsOf(routes), notFound).use(onError);
  return calls;
}

/**
 * Returns the first two steps of each path, such as /api/cases. Only those are guarded here, so an app around this one
 * keeps its own routes.
 */
const stemsOf = (routes: Route[]) => [...new Set(routes.map(({ path }) => path.split("/", 3).join("/")))];

async function answer(
  route: Route,
  keyed: KeyedCalls,
  cases: Cases,
  request: Request,
  response: Response,
  base: string,
): Promise<void> {
  response.setHeader("Cache-Control", "no-store");
  const caller = callerOf(response);
  if (route.forLeads && !caller.lead) {
    const remedy = "Ask a lead, or have your name added to PLENUM_LEADS.";
    throw new PlenumError("forbidden", `Only a lead may do this, and ${caller.name} is not one. ${remedy}`);
  }
  const query = route.query && parseFields(route.query, filledQuery(request));
  // A route that takes no body refuses a bad one all the same.
  const hasBody = route.body || route.uploads || request.is("json");
  const sent = hasBody ? await readBody(request, response, route) : null;
  const body = route.body && parseFields(route.body, sent?.body);
  const key = idempotencyKeyOf(request, response);
  const reading: RouteCall["reading"] = {
    signal: hangUpSignal(response),
    onProgress: (progress) => key && keyed.reading.set(key, progress),
  };
  const files = sent?.files ?? [];
  const given = { params: request.params, query, body, files, idempotencyKey: key };
  const call = { ...given, caller, cases, reading, base, request, response };
  const reply = await handleOnce(route, call, keyed).finally(() => key && keyed.reading.delete(key));
  if (response.headersSent) return;
  response.status(route.status ?? 200);
  if (route.status === 204) response.end();
  else response.json(reply);
}

async function handleOnce(route: Route, call: RouteCall, keyed: KeyedCalls): Promise<unknown> {
  const { idempotencyKey, params, body, files, response } = call;
  if (!route.repeat || !idempotencyKey) return route.handle(call);
  const hashes = await Promise.all(files.map(async ({ name, bytes }) => [name, await digestFile(bytes)]));
  // The query is left out: a caller may repeat an edit with the version that it has read since.
  const content = [route.method, route.path, params, body, hashes];
  const repeat = () => {
    markRepeated(response);
    return route.repeat?.(call);
  };
  return keyed.once(idempotencyKey, content, async () => route.handle(call), repeat);
}

/** `?status=` is how a form says "any". */
const filledQuery = ({ query }: Request) => Object.fromEntries(Object.entries(query).filter(([, value]) => value));

/** It logs the route's pattern, since a URL may hold a search or a name. */
function logCall({ method, path }: Route, response: Response, log: Logger): void {
  const start = performance.now();
  response.once("close", () => {
    const milliseconds = Math.round(performance.now() - start);
    log.debug({ method, path, status: response.statusCode, caller: callerOf(response).name, milliseconds }, "Answered");
  });
}
