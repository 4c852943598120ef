import { activeApi } from "./active-api.ts";

export type TraceHeaders = Record<string, string>;

/** Returns the headers with which another process continues the current trace. There are none while tracing is off. */
export function traceHeaders(): TraceHeaders {
  const api = activeApi();
  const headers = {};
  api?.propagation.inject(api.context.active(), headers);
  return headers;
}

/**
 * Runs in the trace that the headers name, or else in no trace, because a queue or a server may still be inside an
 * unrelated one.
 */
export function continueTrace<Result>(headers: object | undefined, run: () => Result): Result {
  const api = activeApi();
  return api ? api.context.with(api.propagation.extract(api.ROOT_CONTEXT, headers), run) : run();
}

/** Middleware that continues a caller's trace, unless the app around it already has. */
export function followCaller({ headers }: { headers: object }, _response: unknown, next: () => void): void {
  if (activeApi()?.trace.getActiveSpan()) next();
  else continueTrace(headers, next);
}
