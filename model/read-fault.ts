import type { IncomingHttpHeaders } from "node:http";
import { messageOf } from "../contracts/errors.ts";
import { Fault } from "./fault.ts";
import { isRecord, parseJson } from "./find-json.ts";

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
export function faultOfReply(httpStatus: number, text: string, headers: IncomingHttpHeaders = {}): Fault {
  const value = parseJson(text);
  const body = text.slice(0, MAX_BODY_CHARACTERS);
  const status =
    httpStatus >= 300 ? httpStatus : Number(/"(?:code|status|status_code)":\s*"?([45]\d\d)\b/.exec(body)?.[1] ?? 200);
  const words = headers.location
    ? `it redirects to ${headers.location.split("?")[0]}`
    : wordsOf(value) || body.replace(/<[^<>]*>/g, " ");
  return new Fault(kindOf(status, body), words, { status, body, retryAfterMs: retryAfterOf(headers) });
}

function kindOf(status: number, body: string): Fault["kind"] {
  if (status === 401 || status === 402 || NO_CREDIT.test(body) || BAD_KEY.test(body)) return "denied";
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
  const keys = ["error", "errors", "message", "msg", "detail", "metadata", "raw"];
  const parts = Array.isArray(value) ? value : isRecord(value) ? keys.map((key) => value[key]) : [];
  return parts
    .map((part) => wordsOf(part, depth + 1))
    .filter(Boolean)
    .join(": ");
}

function retryAfterOf(headers: IncomingHttpHeaders): number | undefined {
  const after = headers["retry-after"] ?? "";
  const waits = [Number(headers["retry-after-ms"]), Number(after || Number.NaN) * 1000, Date.parse(after) - Date.now()];
  return waits.find(Number.isFinite);
}

/** For what the connection threw. Nothing was sent if the fault is `unreachable`. */
export function faultOfError(error: unknown): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof SyntaxError) return new Fault("broken", "its stream held a chunk that is not JSON");
  const code = isRecord(error) && typeof error.code === "string" ? error.code : "";
  if (code === "ECONNRESET" || code === "EPIPE")
    return new Fault("broken", "the connection closed before the reply ended");
  // An AggregateError, from a name with several addresses, has no message.
  return new Fault(code ? "unreachable" : "broken", messageOf(error) || code);
}

/** The window that an overflow's words give, if they do. */
export function statedWindow({ facts }: Fault): number | undefined {
  const stated =
    /(?:"n_ctx"|n_ctx:|context (?:length|size|window) (?:is|of)(?: only)?|context (?:size|length) \(|maximum model length (?:is|of))[ :]*(\d{3,8})\b/i;
  return Number(stated.exec(facts.body ?? "")?.[1]) || undefined;
}
