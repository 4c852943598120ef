import type { ErrorCode } from "../contracts/errors.ts";

const TRY_AGAIN = "Look at the server's log, then try again.";

/** Each way that a request can fail: how often one call retries it, and what a person is told when that was no use. */
export const FAULTS = {
  unreachable: {
    retries: 1,
    code: "model_unreachable",
    what: "cannot be reached",
    remedy: "Start the server, or correct its address (OPENAI_BASE_URL, or the endpoint in team.yaml).",
  },
  misdirected: {
    retries: 0,
    code: "model_refused",
    what: "is not a chat API",
    remedy: "Check the base URL (OPENAI_BASE_URL, or the endpoint in team.yaml). It usually ends in /v1.",
  },
  unknown_model: {
    retries: 0,
    code: "model_refused",
    what: "is not available",
    remedy: "Load that model, or name another (OPENAI_MODEL, or the specialist's model).",
  },
  denied: {
    retries: 0,
    code: "model_refused",
    what: "denied access",
    remedy: "Check the key (OPENAI_API_KEY, or the endpoint's apiKey) and the account's credit.",
  },
  filtered: {
    retries: 0,
    code: "model_refused",
    what: "declined to answer",
    remedy: "Reword the request, or use another model.",
  },
  refused: {
    retries: 0,
    code: "model_refused",
    what: "refused the request",
    remedy: "Run `plenum doctor` to see what this server supports.",
  },
  overflow: {
    retries: 4,
    code: "context_exceeded",
    what: "has too small a window",
    remedy:
      "Shorten the request, or raise the server's context length (OLLAMA_CONTEXT_LENGTH or num_ctx in Ollama, " +
      "--ctx-size in llama.cpp) and set PLENUM_CONTEXT_TOKENS to match.",
  },
  busy: {
    retries: 5,
    code: "model_failed",
    what: "is too busy",
    remedy: "Try again later, or lower PLENUM_MAX_CONCURRENCY.",
  },
  broken: { retries: 2, code: "model_failed", what: "failed", remedy: TRY_AGAIN },
  stalled: {
    retries: 1,
    code: "model_failed",
    what: "stalled",
    remedy: `${TRY_AGAIN} If it is only slow, raise PLENUM_IDLE_SECONDS.`,
  },
  silent: {
    retries: 0,
    code: "model_failed",
    what: "did not answer",
    remedy: `${TRY_AGAIN} If it is only slow, raise PLENUM_WAIT_SECONDS.`,
  },
  spent: {
    retries: 0,
    code: "model_invalid_reply",
    what: "used up its tokens on reasoning and gave no answer",
    remedy: "Raise PLENUM_MAX_OUTPUT_TOKENS, or turn the model's reasoning off.",
  },
  invalid: {
    retries: 0,
    code: "model_invalid_reply",
    what: "gave no valid reply",
    remedy: "Try again, or use a more capable model; `plenum doctor` shows what this one can do.",
  },
} as const satisfies Record<string, { retries: number; code: ErrorCode; what: string; remedy: string }>;

interface Facts {
  status?: number;
  /** The whole error body, which may name a field or a number that the words leave out. */
  body?: string;
  retryAfterMs?: number;
}

/** The message is the server's own words, which may hold a secret: it reaches people only through `Address.quote`. */
export class Fault extends Error {
  constructor(
    readonly kind: keyof typeof FAULTS,
    words: string,
    readonly facts: Facts = {},
  ) {
    super(words);
  }
}

export const spent = () => new Fault("spent", 'the reply was empty, and ended with "length"');
