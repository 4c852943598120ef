import { z } from "zod";
import { assumedFacts } from "../contracts/fact-values.ts";
import { notice } from "../contracts/notices/notice.ts";
import type { Evidence, Finding } from "../contracts/opinion.ts";
import type { TaskInput, ToolCall } from "../contracts/task.ts";
import type { ToolOffer } from "../model/model.ts";
import { callableName } from "../tools/callable-name.ts";
import { resolveTools } from "../tools/resolve-tools.ts";
import { runTool, type ToolOutcome } from "../tools/run-tool.ts";
import { SEARCH_TOOL, searchTool } from "../tools/search-tool.ts";
import type { Tool, ToolTask } from "../tools/tool.ts";
import { type Conversation, converse, isCommon } from "./conversation.ts";
import { proposalFinding } from "./proposals.ts";
import type { NodeRun, State, ToolStep, Update } from "./state.ts";

const MAX_TOOL_STEPS = 4;
const MAX_CALLS_PER_STEP = 8;
const MAX_FINDINGS = 50;
const MAX_FINDING_CHARACTERS = 12_000;

const NOBODY_CAN_APPROVE =
  "it writes, so it needs a person's approval, and that cannot be given from a case on another server. It has not run.";

type FinishedCall = Omit<ToolCall, "by" | "evidence"> & { findings: Finding[] };

/** Runs the calls that the model asked for. After `MAX_TOOL_STEPS` it is offered no more tools, and has to answer. */
export async function callTools(state: State, run: NodeRun): Promise<Update> {
  const { calling, steps: before } = state;
  if (!calling) return {};
  const tools = await offeredTools(state, run);
  const calls = calling.calls.slice(0, MAX_CALLS_PER_STEP);
  const finished = await Promise.all(
    calls.map(async ({ id, name, args }) => {
      const tool = tools.find((offered) => offered.name === name || callableName(offered.name) === name);
      const error = `No such tool. You have: ${tools.map((offered) => callableName(offered.name)).join(", ")}.`;
      return { id, call: tool ? await callTool(state, run, tool, args) : { tool: name, args, findings: [], error } };
    }),
  );
  const results = finished.map(({ id, call }) => ({
    callId: id,
    evidence: recordCall(run, "model", call),
    error: call.error,
  }));
  const steps = [...before, { reply: { ...calling, calls }, results }];

  const isLast = steps.length === MAX_TOOL_STEPS;
  if (isLast) run.notices.push(notice("tool_steps", { agent: run.specialist.name, steps: MAX_TOOL_STEPS }));
  // A model that only repeats itself has nothing more to look up.
  const hasEnded = isLast || countDistinctCalls(steps) === countDistinctCalls(before);
  return { calling: null, steps, offered: hasEnded ? [] : state.offered };
}

const countDistinctCalls = (steps: ToolStep[]) =>
  new Set(steps.flatMap(({ reply }) => reply.calls.map(({ name, args }) => JSON.stringify([name, args])))).size;

/**
 * Looks up the tools that the model may call. The graph's state holds only their names, because Studio and LangSmith
 * display it.
 */
export async function offeredTools({ offered }: State, { team, specialist, signal }: NodeRun): Promise<Tool[]> {
  const resolve = async (name: string) =>
    name === SEARCH_TOOL
      ? [searchTool(team.resources.libraries.get(specialist.name))]
      : (await resolveTools(team.resources, name, false, signal)).tools;
  return (await Promise.all(offered.map(resolve))).flat();
}

const parametersBySchema = new WeakMap<z.ZodType, Record<string, unknown>>();

export function offerOf({ name, description, schema }: Tool): ToolOffer {
  const parameters = parametersBySchema.get(schema) ?? z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  parametersBySchema.set(schema, parameters);
  return { name: callableName(name), description, parameters };
}

type ToolSetting = Pick<
  NodeRun,
  "team" | "model" | "evidence" | "attachments" | "caseContext" | "caller" | "signal" | "call"
>;

const NO_CASE = { request: "", earlierRequests: [], memory: [] };

/** Builds the `task` argument, which tells a tool about its case. */
export function toolTaskOf(
  input: Conversation["input"] & Pick<TaskInput, "date" | "unreadFacts">,
  { team, model, evidence, attachments, caseContext, caller = null, signal, call }: ToolSetting,
): Omit<ToolTask, "key"> {
  const { request, earlierRequests, date, facts = {} } = input;
  const defaults = assumedFacts(team, facts);
  const passages = evidence.items.filter(isCommon);
  return {
    ...{ request, earlierRequests, date, attachments, passages, caller, signal },
    facts: { ...defaults, ...facts },
    unread: input.unreadFacts ?? [],
    assumed: Object.keys(defaults),
    context: caseContext,
    async read(schema, question, { documents = true, case: showsCase = true } = {}) {
      const handed = passages.filter(({ shared }) => (shared ? documents : showsCase));
      const conversation = { input: showsCase ? input : NO_CASE, evidence, handed, closing: () => question };
      const prompt = (room: number) => converse(room, conversation).messages;
      return model ? model.choose({ ...call, schema, prompt }) : null;
    },
  };
}

export async function callTool({ input }: State, run: NodeRun, tool: Tool, args: unknown): Promise<FinishedCall> {
  const { specialist, turnKey, turnCalls, config } = run;
  const { findings, error, badArguments, proposal }: ToolOutcome =
    tool.writes && run.cannotPropose
      ? { findings: [], error: NOBODY_CAN_APPROVE }
      : await runTool(tool, args, {
          ...{ task: toolTaskOf(input, run), turnKey, turnCalls, config },
          onResult: (result) => run.report({ type: "tool.returned", ...result }),
        });
  if (proposal) return { tool: tool.name, ...proposal, findings, error };
  const about = { agent: specialist.name, tool: tool.name };
  if (error && !badArguments) run.notices.push(notice("tool_failed", { ...about, error }));

  const isLong = ({ text }: Finding) => text.length > MAX_FINDING_CHARACTERS;
  if (findings.length > MAX_FINDINGS || findings.some(isLong)) {
    const limits = { findings: MAX_FINDINGS, characters: MAX_FINDING_CHARACTERS };
    run.notices.push(notice("dropped_evidence.clipped", { ...about, ...limits }));
  }
  const clipped = findings
    .slice(0, MAX_FINDINGS)
    .map((finding) =>
      isLong(finding) ? { ...finding, text: `${finding.text.slice(0, MAX_FINDING_CHARACTERS)}…` } : finding,
    );
  return { tool: tool.name, args, findings: clipped, error };
}

/** Turns findings into evidence. Call it in a fixed order, so that ids do not depend on which tool finished first. */
export function recordCall(run: NodeRun, by: ToolCall["by"], { findings, ...finished }: FinishedCall): Evidence[] {
  const proposed = run.evidence.items.filter(({ proposal }) => proposal).length;
  const found = finished.action ? [proposalFinding(finished.tool, proposed + 1)] : findings;
  // When the window is short, results that the model asked for are kept ahead of the evidence that it started with.
  const evidence = run.evidence.add(finished.tool, found, by === "model" ? -1 : 0);
  const call = { ...finished, by, evidence: evidence.map(({ id }) => id) };
  run.toolCalls.push(call);
  run.report({ type: "tool.called", call });
  if (evidence.length) run.report({ type: "evidence.found", evidence });
  return evidence;
}
