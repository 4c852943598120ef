import { createHash } from "node:crypto";
import { addAbortListener } from "node:events";
import type { RunnableConfig } from "@langchain/core/runnables";
import { tool as langChainTool } from "@langchain/core/tools";
import { z } from "zod";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { Finding } from "../contracts/opinion.ts";
import { parseWith } from "../contracts/parse-with.ts";
import type { ToolResult } from "../contracts/task.ts";
import { untilAborted } from "../model/until-aborted.ts";
import { inSpan } from "../tracing/span.ts";
import { callContained } from "./contain-tools.ts";
import { SEARCH_TOOL } from "./search-tool.ts";
import type { Tool, ToolTask } from "./tool.ts";

const TOOL_DEADLINE_MS = 60_000;

/** The findings of each call of one turn, by the call's key. A call that is still running is in here too. */
export type TurnCalls = Map<string, Promise<Finding[]>>;

export const callsOf = (results: ToolResult[]): TurnCalls =>
  new Map(results.map(({ key, findings }) => [key, Promise.resolve(findings)]));

export interface ToolCaller {
  task: Omit<ToolTask, "key">;
  /** Names the turn, and is the same in every attempt. */
  turnKey: string;
  turnCalls: TurnCalls;
  /** The graph node that makes the call. Its callbacks hear of the tool's run. */
  config: RunnableConfig;
  /** Hears a new result, so that the turn can keep it. */
  onResult(result: ToolResult): void;
}

/** `badArguments` means that the tool was not run. */
export type ToolOutcome = { findings: Finding[]; error: string | null; badArguments?: boolean };

/**
 * Runs a tool once in a turn: an identical call, by any specialist, gets the first one's findings. Bad arguments, a throw
 * and a missed deadline are all outcomes, and a call that failed may be tried again under the same key.
 */
export async function runTool(tool: Tool, written: unknown, caller: ToolCaller): Promise<ToolOutcome> {
  const { task, turnKey, turnCalls } = caller;
  const given = withoutUnusedArguments(tool, written);
  let valid: unknown;
  try {
    valid = parseWith(tool.schema, given, "tool_failed", "Bad arguments");
  } catch (error) {
    return { findings: [], error: messageOf(error), badArguments: true };
  }
  const call = JSON.stringify([turnKey, tool.name, valid], inKeyOrder);
  const key = createHash("sha256").update(call).digest("hex").slice(0, 32);
  const run = () => traced(tool, given, caller, () => runToDeadline(tool, { given, valid }, { ...task, key }));
  try {
    // Each specialist searches documents of its own, and a search changes nothing.
    if (tool.name === SEARCH_TOOL) return { findings: await run(), error: null };
    const earlier = turnCalls.get(key);
    if (earlier) return { findings: await untilAborted(earlier, task.signal), error: null };
    const running = run();
    turnCalls.set(key, running);
    running.catch(() => turnCalls.delete(key));
    const findings = await running;
    caller.onResult({ key, findings });
    return { findings, error: null };
  } catch (error) {
    task.signal.throwIfAborted();
    return { findings: [], error: messageOf(error) };
  }
}

const inKeyOrder = (_key: string, value: unknown) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : typeof value === "bigint"
      ? String(value)
      : value;

/** Models write null for an optional argument that they do not use. */
function withoutUnusedArguments({ schema }: Tool, args: unknown): unknown {
  if (typeof args !== "object" || args === null || schema.safeParse(args).success) return args;
  return Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
}

/** Makes the call a tool's run for LangChain's callbacks, and a span for OpenTelemetry. */
function traced(tool: Tool, args: unknown, { config, task }: ToolCaller, run: () => Promise<Finding[]>) {
  const { name, description } = tool;
  const attributes = { "gen_ai.tool.type": "function", "gen_ai.tool.description": description };
  return inSpan({ operation: "execute_tool", subject: name, attributes, signal: task.signal }, async (span) => {
    span?.setContent("gen_ai.tool.call.arguments", () => args);
    const runnable = langChainTool(run, { name, description, schema: z.any() });
    const findings: Finding[] = await runnable.invoke(args, config).catch((error) => {
      throw new PlenumError("tool_failed", messageOf(error), { cause: error });
    });
    span?.setContent("gen_ai.tool.call.result", () => findings);
    return findings;
  });
}

async function runToDeadline(tool: Tool, args: { given: unknown; valid: unknown }, task: ToolTask): Promise<Finding[]> {
  const controller = new AbortController();
  const { signal } = controller;
  const startClock = () =>
    setTimeout(() => controller.abort(new Error(`no result within ${TOOL_DEADLINE_MS / 1000} s`)), TOOL_DEADLINE_MS);
  let clock = startClock();
  let ended = false;
  // The model has deadlines of its own, and a local one may take minutes.
  const read: ToolTask["read"] = (...asked) => {
    clearTimeout(clock);
    return task.read(...asked).finally(() => {
      clearTimeout(clock);
      if (!ended) clock = startClock();
    });
  };
  const listener = addAbortListener(task.signal, () => controller.abort(task.signal.reason));
  try {
    const returned = await untilAborted(callContained(tool, args, { ...task, signal, read }), signal);
    // Findings travel and are stored as JSON, so what JSON cannot hold is this tool's failure.
    const plain = JSON.parse(JSON.stringify(returned ?? null));
    return parseWith(z.array(Finding), plain, "tool_failed", "It must return { source, text }[]");
  } finally {
    ended = true;
    clearTimeout(clock);
    listener[Symbol.dispose]();
  }
}
