import type { Fault } from "./fault.ts";

/**
 * Which request fields one model on one server accepts, and how it replies. It starts with what most servers accept,
 * and changes as they refuse things.
 */
export interface Dialect {
  /** OpenAI's Responses API, in place of chat completions. */
  responses: boolean;
  capField: "max_tokens" | "max_completion_tokens";
  effort: string | null;
  stream: boolean;
  usage: boolean;
  temperature: boolean;
  tools: boolean;
  schema: boolean;
  system: boolean;
  /** The server accepts the model's reasoning back with an earlier tool call. */
  echo: boolean;
  /** These tokens are added to each cap, for a model whose reasoning cannot be turned off. */
  reasoningTokens: number;
  /** The model's reasoning has a closing tag but no opening one. */
  unopenedReasoning: boolean;
}

export const usualDialect = (): Dialect => ({
  responses: false,
  capField: "max_tokens",
  effort: "none",
  stream: true,
  usage: true,
  temperature: true,
  tools: true,
  schema: true,
  system: true,
  echo: true,
  reasoningTokens: 0,
  unopenedReasoning: false,
});

/** A change that is not `lasting` is for one call, since the fault lay in that call's own schema or reply. */
interface Concession {
  change: Partial<Dialect>;
  lasting: boolean;
}

type Sent = Pick<Dialect, "tools" | "schema">;

const UNSUPPORTED = /support|requires?|enable|unavailable|not (allowed|permitted|implemented)|unknown|unrecognized/i;
/** An error in a chat template comes as a 500. */
const REFUSAL_AS_FAILURE = /not support|unsupported|requires --|must alternate/i;
const GRAMMAR = /grammar|invalid schema|schema conversion|\.parameters/i;

/**
 * Chooses what to leave out of the next request, going by the field that the refusal names. It returns nothing if there
 * is nothing left to leave out.
 */
export function concede(fault: Fault, dialect: Dialect, sent: Sent): Concession | undefined {
  const { body = "" } = fault.facts;
  const refused = fault.kind === "refused";
  if (!refused && !(fault.kind === "broken" && (REFUSAL_AS_FAILURE.test(body) || GRAMMAR.test(body)))) return undefined;
  // Some servers repeat the whole request in the body, so their words are searched before it is.
  for (const words of [fault.words, body]) {
    const change = changeFor(words, dialect, sent);
    const particular = GRAMMAR.test(words) || (change?.tools === false && !UNSUPPORTED.test(words));
    if (change) return { change, lasting: !particular };
  }
  if (!refused) return undefined;
  // The refusal names nothing that was sent.
  if (dialect.effort || dialect.usage || dialect.temperature) {
    return { change: { effort: null, usage: false, temperature: false }, lasting: true };
  }
  return sent.schema ? { change: { schema: false }, lasting: false } : undefined;
}

/**
 * Guesses what to leave out after the same failure twice. A server that fails on a tool call or a grammar does not
 * always say so.
 */
export function suspected({ kind, words, facts }: Fault, sent: Sent): Partial<Dialect> {
  if (sent.tools && /tool|function|pars/i.test(words)) return { tools: false };
  return sent.schema && kind === "broken" && facts.status === 500 ? { schema: false } : {};
}

function changeFor(words: string, dialect: Dialect, sent: Sent): Partial<Dialect> | undefined {
  const names = (field: RegExp) => field.test(words);
  if (!dialect.responses && names(/v1\/responses|responses api/i)) return { responses: true };
  // Anthropic refuses a forced call, which is how a schema is put to it, while the model reasons.
  if (sent.schema && names(/tool_choice/i)) return { schema: false };
  if (names(/reasoning_(content|details)|extra_content|\.reasoning\b/i)) {
    return dialect.echo && !names(/missing|must be|required/i) ? { echo: false } : undefined;
  }
  if (dialect.effort && names(/reasoning|think/i)) {
    const least =
      dialect.effort === "none" ? ["minimal", "low"].find((effort) => new RegExp(`\\b${effort}\\b`).test(words)) : null;
    return { effort: least ?? null };
  }
  if (dialect.capField === "max_tokens" && names(/max_tokens/i)) return { capField: "max_completion_tokens" };
  if (dialect.usage && names(/stream_options|include_usage/i)) return { usage: false };
  if (dialect.temperature && names(/temperature/i)) return { temperature: false };
  if (sent.schema && names(/response_format|schema|grammar|structured|guided|json mode/i)) return { schema: false };
  if (dialect.stream && names(/\bstream(ing)?\b/i)) return { stream: false };
  if (sent.tools && names(/tool|function|grammar/i)) return { tools: false };
  if (
    dialect.system &&
    names(/system (role|message|prompt)|role.{0,30}system|roles must alternate|developer instruction/i)
  ) {
    return { system: false };
  }
  return undefined;
}
