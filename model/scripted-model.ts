import { z } from "zod";
import { PlenumError } from "../contracts/errors.ts";
import { countMessageTokens, countTokens } from "./count-tokens.ts";
import type { Message, Model, ModelRequest, ToolOffer } from "./model.ts";
import { untilAborted } from "./until-aborted.ts";

export interface RecordedCall {
  /** A specialist's name, or "supervisor". */
  caller: string;
  messages: Message[];
  tools: ToolOffer[];
  /** The JSON Schema of a choice (a route, a stance, a critique). Null when text was asked for. */
  schema: Record<string, unknown> | null;
  signal: AbortSignal | undefined;
}

/** Text, tool calls, a choice, or an error to throw. */
export type ScriptedReply =
  | string
  | { text?: string; calls?: { name: string; args?: unknown }[]; truncated?: boolean; toolsRefused?: boolean }
  | { json: unknown }
  | Error;

export type Responder = (call: RecordedCall) => ScriptedReply | Promise<ScriptedReply>;

/** One step for each call, in order, or one function that answers every call. */
export type Script = (ScriptedReply | Responder)[] | Responder;

export interface ScriptedModel extends Model {
  readonly calls: RecordedCall[];
  /** Throws if a step was never used, or a call did not fit its script. */
  assertDone(): void;
}

const PIECES = 3;

/** A strict stand-in for a model. Each caller has its own script, so the order of parallel calls cannot matter. */
export function scriptedModel(
  scripts: Record<string, Script>,
  { window = 15_000, maxOutputTokens = 600 } = {},
): ScriptedModel {
  const calls: RecordedCall[] = [];
  const used = new Map<string, number>();
  // A run turns a thrown error into a failed task, so assertDone reports these again.
  const mistakes: string[] = [];

  function mistake(message: string): PlenumError {
    mistakes.push(message);
    return new PlenumError("model_failed", `Scripted model: ${message}`);
  }

  async function play(request: ModelRequest, tools: ToolOffer[], schema: RecordedCall["schema"]) {
    const { caller, signal } = request;
    signal?.throwIfAborted();
    const messages = [...request.prompt(window - (request.maxTokens ?? maxOutputTokens))];
    const call = { caller, messages, tools, schema, signal };
    calls.push(call);
    const index = used.get(caller) ?? 0;
    used.set(caller, index + 1);
    const script = Object.hasOwn(scripts, caller) ? scripts[caller] : [];
    const step = typeof script === "function" ? script : script?.[index];
    if (step === undefined) throw mistake(`${caller} made call ${index + 1}, but its script has no such step.`);
    const reply = typeof step === "function" ? await untilAborted(step(call), signal) : step;
    const outputTokens = reply instanceof Error ? 0 : countTokens(JSON.stringify(reply));
    request.onUsage?.({ calls: 1, inputTokens: countMessageTokens(messages), outputTokens });
    if (reply instanceof Error) throw reply;
    return { reply: typeof reply === "string" ? { text: reply } : reply, number: index + 1 };
  }

  return {
    name: "scripted",
    endpoint: "scripted:",
    maxOutputTokens,
    calls,
    window: async () => window,

    async write(request) {
      const { reply, number } = await play(request, request.tools ?? [], null);
      if ("json" in reply || !(reply.text || reply.calls?.length)) {
        throw mistake(`${request.caller}'s call ${number} asks for text or tool calls, but its step has neither.`);
      }
      const { text = "", calls = [], truncated = false, toolsRefused = false } = reply;
      const characters = [...text];
      const size = Math.ceil(characters.length / PIECES);
      for (let at = 0; at < characters.length; at += size) request.onText?.(characters.slice(at, at + size).join(""));
      const requested = calls.map(({ name, args = {} }, index) => ({ id: `call_${number}_${index + 1}`, name, args }));
      return { role: "assistant", content: text, calls: requested, truncated, toolsRefused };
    },

    async choose(request) {
      const { reply, number } = await play(request, [], z.toJSONSchema(request.schema, { io: "input" }));
      const where = `${request.caller}'s call ${number}`;
      if (!("json" in reply)) throw mistake(`${where} asks for a choice, but its step is not { json }.`);
      const result = request.schema.safeParse(reply.json);
      if (result.success) return result.data;
      const problem = z.prettifyError(result.error);
      throw new PlenumError("model_invalid_reply", `Scripted model: the reply to ${where} is invalid. ${problem}`);
    },

    assertDone() {
      const unused = Object.entries(scripts).flatMap(([caller, script]) => {
        const left = Array.isArray(script) ? script.length - (used.get(caller) ?? 0) : 0;
        return left > 0 ? [`${caller} left ${left} of its ${script.length} steps unused.`] : [];
      });
      const problems = [...mistakes, ...unused];
      if (problems.length) throw new Error(`Scripted model: ${problems.join(" ")}`);
    },
  };
}
