import { createHash } from "node:crypto";
import { addAbortListener } from "node:events";
import { z } from "zod";
import { messageOf } from "../contracts/errors.ts";
import { assumedFacts } from "../contracts/fact-values.ts";
import { type Evidence, Finding } from "../contracts/opinion.ts";
import { parseWith } from "../contracts/parse-with.ts";
import type { ToolCall } from "../contracts/task.ts";
import { untilAborted } from "../model/until-aborted.ts";
import { callableName } from "../tools/callable-name.ts";
import type { Tool } from "../tools/tool.ts";
import { inSpan } from "../tracing/span.ts";
import type { Workspace } from "./workspace.ts";

const TOOL_DEADLINE_MS = 60_000;
const MAX_FINDINGS = 50;
const MAX_FINDING_CHARACTERS = 12_000;

const Findings = z.array(Finding);

export type ToolResult = { tool: string; args: unknown; findings: Finding[]; error: string | null };

/** Runs the named tool. An unknown tool, bad arguments, a throw and a missed deadline are all results. */
export async function runTool(workspace: Workspace, tools: Tool[], name: string, args: unknown): Promise<ToolResult> {
  const tool = tools.find((offered) => offered.name === name || callableName(offered.name) === name);
  if (!tool) {
    const known = tools.map((offered) => callableName(offered.name)).join(", ");
    return { tool: name, args, findings: [], error: `No such tool. You have: ${known}.` };
  }
  const { signal } = workspace.assignment;
  const attributes = { "gen_ai.tool.type": "function", "gen_ai.tool.description": tool.description };
  return inSpan({ operation: "execute_tool", subject: tool.name, attributes, signal }, async (span) => {
    const result = await attempt(workspace, tool, args);
    span?.setContent("gen_ai.tool.call.arguments", () => args);
    if (result.error === null) span?.setContent("gen_ai.tool.call.result", () => result.findings);
    else span?.fail("tool_failed");
    return result;
  });
}

async function attempt(workspace: Workspace, tool: Tool, args: unknown): Promise<ToolResult> {
  const { name } = tool;
  const result = { tool: name, args, findings: [], error: null };
  let valid: unknown;
  try {
    valid = parseWith(tool.schema, withoutNulls(tool, args), "tool_failed", "Bad arguments");
  } catch (error) {
    return { ...result, error: messageOf(error) };
  }
  try {
    const returned = await runToDeadline(workspace, tool, valid);
    // Findings travel and are stored as JSON, so what JSON cannot hold is this tool's failure.
    const findings = parseWith(
      Findings,
      JSON.parse(JSON.stringify(returned ?? null)),
      "tool_failed",
      "It must return { source, text }[]",
    );
    return { ...result, findings: clip(workspace, name, findings) };
  } catch (error) {
    workspace.assignment.signal.throwIfAborted();
    workspace.note("tool_failed", `could not use ${name}: ${messageOf(error)}`);
    return { ...result, error: messageOf(error) };
  }
}

/** Turns a result into evidence. Call it in a fixed order, so that ids do not depend on which tool finished first. */
export function recordCall(workspace: Workspace, by: ToolCall["by"], { findings, ...result }: ToolResult): Evidence[] {
  // What the model asked for outranks what it was handed.
  const evidence = workspace.evidence.add(result.tool, findings, by === "model" ? -1 : 0);
  const call = { ...result, by, evidence: evidence.map(({ id }) => id) };
  workspace.toolCalls.push(call);
  workspace.report({ type: "tool.called", call });
  if (evidence.length) workspace.report({ type: "evidence.found", evidence });
  return evidence;
}

/** Models write null for an optional argument that they do not use. */
function withoutNulls({ schema }: Tool, args: unknown): unknown {
  if (typeof args !== "object" || args === null || schema.safeParse(args).success) return args;
  return Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
}

async function runToDeadline({ assignment, input }: Workspace, tool: Tool, args: unknown): Promise<Finding[]> {
  const { attachments, context } = assignment;
  const { request, earlierRequests, date } = input;
  const key = createHash("sha256")
    .update(JSON.stringify([assignment.key, tool.name, args]))
    .digest("hex")
    .slice(0, 32);
  const controller = new AbortController();
  const { signal } = controller;
  const timer = setTimeout(
    () => controller.abort(new Error(`no result within ${TOOL_DEADLINE_MS / 1000} s`)),
    TOOL_DEADLINE_MS,
  );
  const listener = addAbortListener(assignment.signal, () => controller.abort(assignment.signal.reason));
  try {
    const defaults = assumedFacts(assignment.team, input.facts ?? {});
    const task = {
      request,
      earlierRequests,
      facts: { ...defaults, ...input.facts },
      assumed: Object.keys(defaults),
      attachments,
      date,
      signal,
      key,
      context,
    };
    return await untilAborted(tool.run(args, task), signal);
  } finally {
    clearTimeout(timer);
    listener[Symbol.dispose]();
  }
}

function clip(workspace: Workspace, tool: string, findings: Finding[]): Finding[] {
  const isLong = ({ text }: Finding) => text.length > MAX_FINDING_CHARACTERS;
  if (findings.length > MAX_FINDINGS || findings.some(isLong)) {
    workspace.note(
      "dropped_evidence",
      `read only the start of what ${tool} returned: ${MAX_FINDINGS} findings of ${MAX_FINDING_CHARACTERS} characters at most.`,
    );
  }
  return findings
    .slice(0, MAX_FINDINGS)
    .map((finding) =>
      isLong(finding) ? { ...finding, text: `${finding.text.slice(0, MAX_FINDING_CHARACTERS)}…` } : finding,
    );
}
