import { z } from "zod";

/** Every stable error code, with the exit status and the HTTP status that it maps to. */
const STATUS = {
  // The caller must act.
  bad_request: { exit: 2, http: 400 },
  unreadable_document: { exit: 2, http: 400 },
  unauthorized: { exit: 2, http: 401 },
  forbidden: { exit: 2, http: 403 },
  not_found: { exit: 2, http: 404 },
  unknown_team: { exit: 2, http: 404 },
  conflict: { exit: 2, http: 409 },
  too_large: { exit: 2, http: 413 },
  busy: { exit: 1, http: 429 },
  // Whoever set Plenum up must act.
  bad_settings: { exit: 2, http: 500 },
  bad_team: { exit: 2, http: 422 },
  bad_scenario: { exit: 2, http: 500 },
  storage_failed: { exit: 1, http: 503 },
  damaged_case: { exit: 1, http: 500 },
  // A run went wrong.
  model_unreachable: { exit: 1, http: 502 },
  model_refused: { exit: 1, http: 502 },
  model_failed: { exit: 1, http: 502 },
  model_invalid_reply: { exit: 1, http: 502 },
  context_exceeded: { exit: 1, http: 502 },
  tool_failed: { exit: 1, http: 502 },
  agent_failed: { exit: 1, http: 502 },
  no_answer: { exit: 1, http: 502 },
  canceled: { exit: 1, http: 409 },
  internal: { exit: 1, http: 500 },
} as const satisfies Record<string, { exit: 1 | 2; http: number }>;

export type ErrorCode = keyof typeof STATUS;

/** An error whose message is fit to show: it gives the bad value, the valid ones and the remedy. */
export class PlenumError extends Error {
  override readonly name = "PlenumError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** An error as data. */
export const Failure = z.object({ code: z.string(), message: z.string() });
export type Failure = z.infer<typeof Failure>;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function toFailure(error: unknown): Failure {
  return { code: error instanceof PlenumError ? error.code : "internal", message: messageOf(error) };
}

export function statusOf(code: string): { exit: 1 | 2; http: number } {
  return Object.hasOwn(STATUS, code) ? STATUS[code as ErrorCode] : STATUS.internal;
}
