import { addAbortListener } from "node:events";
import { inspect, isDeepStrictEqual } from "node:util";
import type { RunnableConfig } from "@langchain/core/runnables";
import { tool as langChainTool } from "@langchain/core/tools";
import { z } from "zod";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { Finding } from "../contracts/opinion.ts";
import { parseWith } from "../contracts/parse-with.ts";
import type { ToolResult } from "../contracts/task.ts";
import { hashOf } from "../documents/hash-of.ts";
import { untilAborted } from "../model/until-aborted.ts";
import { inSpan } from "../tracing/span.ts";
import { callContained } from "./contain-tools.ts";
import { SEARCH_TOOL } from "./search-tool.ts";
import type { Tool, ToolTask } from "./tool.ts";

const TOOL_DEADLINE_MS = 60_000;

const Findings = z.array(Finding);

/** The findings of each call of one turn, by the call's key. A call that is still running is in here too. */
export type TurnCalls = Map<string, Promise<Finding[]>>;

export const callsOf = (results: ToolResult[]): TurnCalls =>
  new Map(results.map(({ key, findings }) => [key, Promise.resolve(findings)]));

interface ToolCaller {
  task: Omit<ToolTask, "key">;
  /** Identifies the turn, and is the same in every attempt. */
  turnKey: string;
  turnCalls: TurnCalls;
  /** The config of the graph node that makes the call. Its callbacks are told about the tool's run. */
  config: RunnableConfig;
  /** Called with each new result, so that the turn can store it. */
  onResult(result: ToolResult): void;
}

export interface ToolOutcome {
  findings: Finding[];
  error: string | null;
  /** True if the arguments did not fit the schema, so that the tool was not run. */
  badArguments?: boolean;
  /**
   * Set if the tool writes, and so was not run. `action` is the call's key, and `args` are what a person will approve.
   */
  proposal?: { action: string; args: unknown };
}

/** `given` is the arguments as JSON, and `valid` is the result of parsing them with the tool's schema. */
type Arguments = { given: unknown; valid: unknown };

/**
 * Runs a tool, at most once for each distinct call in a turn. An identical call by any specialist gets the first call's
 * findings. Bad arguments, a thrown error and a missed deadline are returned as outcomes, and a failed call may be
 * tried again under the same key. A tool that writes is not run, but only proposed.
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
  const key = hashOf(call).slice(0, 32);
  if (tool.writes)
    return { findings: [], error: null, proposal: { action: key, args: toApprove(tool, { given, valid }) } };
  const run = () =>
    traced(tool, given, caller, async () => {
      const returned = await runToDeadline(tool, { given, valid }, { ...task, key });
      return parseWith(Findings, asJson(returned), "tool_failed", "It must return { source, text }[]");
    });
  try {
    // Searches are not shared, because each specialist has its own documents. Repeating one does no harm.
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

/**
 * Runs a call that a person has approved. If the tool returns at all, it has made its change, so any return value
 * counts as a result. Reporting a failure would invite someone to run it twice.
 */
export async function runApproved(
  tool: Tool,
  args: Arguments,
  task: ToolTask,
  config: RunnableConfig,
): Promise<ToolOutcome> {
  const run = async () => {
    const returned: unknown = await runToDeadline(tool, args, task);
    try {
      return Findings.parse(asJson(returned ?? []));
    } catch {
      return [{ source: tool.name, text: typeof returned === "string" ? returned : inspect(returned) }];
    }
  };
  try {
    return { findings: await traced(tool, args.given, { config, task }, run), error: null };
  } catch (error) {
    return { findings: [], error: messageOf(error) };
  }
}

/**
 * Returns the arguments as they will really run, with the schema's defaults filled in and unknown keys removed. If JSON
 * cannot hold those, it returns the arguments as they were given.
 */
function toApprove({ schema }: Tool, { given, valid }: Arguments): unknown {
  const inOrder = (value: unknown) => JSON.parse(JSON.stringify(value ?? null, inKeyOrder));
  const filled = inOrder(valid);
  return isDeepStrictEqual(schema.safeParse(filled).data, valid) ? filled : inOrder(given);
}

/** Findings are sent and stored as JSON, so a result that JSON cannot hold makes the call fail. */
const asJson = (returned: unknown): unknown => JSON.parse(JSON.stringify(returned ?? null));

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

/** Reports the call as a tool run to LangChain's callbacks, and as a span to OpenTelemetry. */
function traced(
  tool: Tool,
  args: unknown,
  { config, task }: Pick<ToolCaller, "config" | "task">,
  run: () => Promise<Finding[]>,
) {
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

async function runToDeadline(tool: Tool, args: Arguments, task: ToolTask): Promise<Finding[]> {
  const controller = new AbortController();
  const { signal } = controller;
  const startClock = () =>
    setTimeout(() => controller.abort(new Error(`no result within ${TOOL_DEADLINE_MS / 1000} s`)), TOOL_DEADLINE_MS);
  let clock = startClock();
  let ended = false;
  // The tool's clock stops during `read`. The model has its own deadlines, and a local one may take minutes.
  const read: ToolTask["read"] = (...asked) => {
    clearTimeout(clock);
    return task.read(...asked).finally(() => {
      clearTimeout(clock);
      if (!ended) clock = startClock();
    });
  };
  const listener = addAbortListener(task.signal, () => controller.abort(task.signal.reason));
  try {
    return await untilAborted(callContained(tool, args, { ...task, signal, read }), signal);
  } finally {
    ended = true;
    clearTimeout(clock);
    listener[Symbol.dispose]();
  }
}
