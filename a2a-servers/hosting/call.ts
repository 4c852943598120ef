import { A2AError, RequestMalformedError, TaskNotFoundError, UnsupportedOperationError } from "@a2a-js/sdk/errors";
import type { ServerCallContext, User } from "@a2a-js/sdk/server";
import type { Response } from "express";
import { type Failure, statusOf } from "../../contracts/errors.ts";
import type { HostedAgent } from "./hosted-agent.ts";

/** One HTTP request to an agent. It travels through the SDK's transports as their `user`. */
export interface Call extends User {
  agent: HostedAgent;
  response: Response;
  /** Aborts if the caller hangs up. */
  signal: AbortSignal;
  /** Returns the part of an error that a caller may see. */
  report(error: unknown): Failure;
}

export const callOf = (context: ServerCallContext) => context.user as Call;

const PROTOCOL_ERRORS: Record<string, typeof TaskNotFoundError> = {
  not_found: TaskNotFoundError,
  conflict: UnsupportedOperationError,
  bad_request: RequestMalformedError,
  unreadable_document: RequestMalformedError,
  too_large: RequestMalformedError,
};

/** A limit or a full queue also shows in the HTTP status, which JSON-RPC otherwise leaves at 200. */
export function toProtocolError(error: unknown, { report, response }: Pick<Call, "report" | "response">): A2AError {
  if (error instanceof A2AError) return error;
  const { code, message } = report(error);
  const protocolError = new (PROTOCOL_ERRORS[code] ?? A2AError)({ message, metadata: { code } });
  if ((code !== "too_large" && code !== "busy") || response.headersSent) return protocolError;
  const statusCode = statusOf(code).http;
  response.status(statusCode).set(code === "busy" ? { "Retry-After": "1" } : {});
  return Object.assign(protocolError, { transport: "rest", statusCode });
}
