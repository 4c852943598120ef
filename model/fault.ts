import { type ErrorCode, messageOf } from "../contracts/errors.ts";
import { isRecord, parseJson } from "./find-json.ts";
import { CERTIFICATE_REMEDY, isCertificateError } from "./network-fetch.ts";

const ADDRESS_SETTING = "OPENAI_BASE_URL, or the endpoint in team.yaml";
const TRY_AGAIN = "Look at the server's log, then try again.";

/**
 * The ways in which a request can fail. Each says how often a call retries it, and what a person is told if the retries
 * fail too.
 */
export const FAULTS = {
  unreachable: {
    retries: 1,
    code: "model_unreachable",
    what: "cannot be reached",
    remedy: "Start the server, or correct its address",
    setting: ADDRESS_SETTING,
  },
  untrusted: {
    retries: 0,
    code: "model_unreachable",
    what: "has an untrusted certificate",
    remedy: CERTIFICATE_REMEDY,
  },
  proxy: {
    retries: 0,
    code: "model_unreachable",
    what: "cannot be reached",
    remedy: "Correct the proxy's address or login (HTTPS_PROXY or HTTP_PROXY), or add the server's host to NO_PROXY.",
  },
  misdirected: {
    retries: 0,
    code: "model_refused",
    what: "is not a chat API",
    remedy: "Check the base URL, which usually ends in /v1",
    setting: ADDRESS_SETTING,
  },
  unknown_model: {
    retries: 0,
    code: "model_refused",
    what: "is not available",
    remedy: "Load that model, or name another",
    setting: "OPENAI_MODEL, or the specialist's model",
  },
  denied: {
    retries: 0,
    code: "model_refused",
    what: "denied access",
    remedy: "Check the account's credit and the key",
    setting: "OPENAI_API_KEY, or the endpoint's apiKey",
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
} as const satisfies Record<
  string,
  { retries: number; code: ErrorCode; what: string; remedy: string; setting?: string }
>;

/** `givenAs` is the class of a chat model that was made in code, which takes the place of Plenum's settings. */
export function remedyFor(kind: Fault["kind"], givenAs?: string): string {
  const fault = FAULTS[kind];
  if (!("setting" in fault)) return fault.remedy;
  return `${fault.remedy} (${givenAs ? `where the ${givenAs} is made` : fault.setting}).`;
}

interface Facts {
  status?: number;
  /** The whole error body, which may name a field or a number that the words leave out. */
  body?: string;
  retryAfterMs?: number;
}

/**
 * The server's `words` may hold a secret, and reach people only through `Address.quote`. They are private fields, and
 * not the message, because LangChain hands a failed run's error to its callbacks.
 */
export class Fault extends Error {
  readonly #words: string;
  readonly #facts: Facts;

  constructor(
    readonly kind: keyof typeof FAULTS,
    words: string,
    facts: Facts = {},
  ) {
    super(`The model ${FAULTS[kind].what}.`);
    this.#words = words;
    this.#facts = facts;
  }

  get words(): string {
    return this.#words;
  }

  get facts(): Facts {
    return this.#facts;
  }
}

const MAX_BODY_CHARACTERS = 20_000;
const OVERFLOW = new RegExp(
  [
    "context[ _](size|length|window|limit)|n_ctx|max_model_len|kv cache",
    "((prompt|input).{0,40}|messages? (is |are )?)too (long|large)|too many (input |prompt )?tokens",
    "(prompt|input|sequence|maximum model) length|reduce the (length|size|number of tokens)",
    "(prompt|input).{0,4}token.{0,40}(exceed|must (be <|have less))|exceed.{0,40}(token limit|(input|prompt) tokens)",
  ].join("|"),
  "i",
);
const BUSY =
  /rate.limit|overloaded|loading model|(server|model|slots?) (is |are )?(too )?busy|too many.{0,20} requests|no (free |available )?slots?\b|slot unavailable|queue is full|at capacity|concurrency limit/i;
const NO_CREDIT = /insufficient[_ ](quota|credit|balance|funds)/i;
const BAD_KEY = /(invalid|incorrect|missing|valid)[ _]api[ _]key|api[ _]key.{0,20}(not valid|invalid)/i;
const NO_MODEL =
  /model_not_found|(unknown|invalid|no such|not a valid) model|no models? (is |are )?loaded|(model|deployment).{0,120}(not (be )?found|not exist|not loaded)/i;

/** Reads an error body of any shape. An error inside a 200 reply goes by the code that it holds. */
export function faultOfReply(httpStatus: number, text: string, headers = new Headers()): Fault {
  const value = parseJson(text);
  const body = text.slice(0, MAX_BODY_CHARACTERS);
  const status =
    httpStatus >= 300 ? httpStatus : Number(/"(?:code|status|status_code)":\s*"?([45]\d\d)\b/.exec(body)?.[1] ?? 200);
  const location = headers.get("location");
  const words = location
    ? `it redirects to ${location.split("?")[0]}`
    : wordsOf(value) || body.replace(/<[^<>]*>/g, " ");
  return new Fault(kindOf(status, body), words, { status, body, retryAfterMs: retryAfterOf(headers, body) });
}

function kindOf(status: number, body: string): Fault["kind"] {
  if (status === 401 || status === 402 || NO_CREDIT.test(body) || BAD_KEY.test(body)) return "denied";
  if (status === 407) return "proxy";
  if (status === 413) return "overflow";
  if (status === 429 || status === 529 || BUSY.test(body)) return "busy";
  if (OVERFLOW.test(body)) return "overflow";
  if (/content.(filter|policy)|moderation/i.test(body)) return "filtered";
  if (status === 403) return "denied";
  if (status < 500 && NO_MODEL.test(body)) return "unknown_model";
  if (status === 404 && /support/i.test(body)) return "refused";
  if (status === 404 || status === 405 || (status >= 300 && status < 400)) return "misdirected";
  if (status === 200 && /unexpected endpoint|^\s*</i.test(body)) return "misdirected";
  if (status === 200 && body.includes("invalid_request")) return "refused";
  return status >= 400 && status < 500 && status !== 408 && status !== 409 ? "refused" : "broken";
}

/** A gateway puts the words of the server behind it in `metadata.raw`. */
function wordsOf(value: unknown, depth = 0): string {
  if (typeof value === "string") return value;
  if (depth > 6) return "";
  const keys = ["response", "error", "errors", "message", "msg", "detail", "metadata", "raw"];
  const parts = Array.isArray(value) ? value : isRecord(value) ? keys.map((key) => value[key]) : [];
  return parts
    .map((part) => wordsOf(part, depth + 1))
    .filter(Boolean)
    .join(": ");
}

/** Gemini gives the wait in its body, as the `retryDelay` of a `google.rpc.RetryInfo`. */
function retryAfterOf(headers: Headers, body: string): number | undefined {
  const after = headers.get("retry-after") || undefined;
  const waits = [
    Number(headers.get("retry-after-ms") || undefined),
    Number(after) * 1000,
    Date.parse(after ?? "") - Date.now(),
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ];
  return waits.find(Number.isFinite);
}

/** Classifies an error that a connection or a provider's client threw. Clients wrap the system's error as a `cause`. */
export function faultOfError(error: unknown): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof SyntaxError) return new Fault("broken", "its stream held a chunk that is not JSON");
  const { code, cause, status, status_code, error: body, headers } = isRecord(error) ? error : {};
  const httpStatus = Number(status ?? status_code);
  if (httpStatus || body) {
    const text = JSON.stringify({ error: body ?? messageOf(error) });
    return faultOfReply(httpStatus || 200, text, headers instanceof Headers ? headers : undefined);
  }
  if (cause) return faultOfError(cause);
  // An AggregateError, from a name with several addresses, has no message.
  const words = messageOf(error) || String(code);
  if (typeof code !== "string") return faultOfReply(200, JSON.stringify({ error: words }));
  if (/ECONNRESET|EPIPE|UND_ERR_SOCKET/.test(code)) {
    return new Fault("broken", "the connection closed before the reply ended");
  }
  if (isCertificateError(code)) return new Fault("untrusted", words);
  return new Fault(code === "EPROXY" ? "proxy" : "unreachable", words);
}

/** Returns the size of the window, if the error about an overflow states it. */
export function statedWindow({ facts }: Fault): number | undefined {
  const stated =
    /(?:"n_ctx"|n_ctx:|context (?:length|size|window) (?:is|of)(?: only)?|context (?:size|length) \(|maximum model length (?:is|of))[ :]*(\d{3,8})\b/i;
  return Number(stated.exec(facts.body ?? "")?.[1]) || undefined;
}
