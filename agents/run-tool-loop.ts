import { z } from "zod";
import { PlenumError } from "../contracts/errors.ts";
import type { Evidence } from "../contracts/opinion.ts";
import type { Model, ToolOffer } from "../model/model.ts";
import { callableName } from "../tools/callable-name.ts";
import type { Tool } from "../tools/tool.ts";
import { answerPrompt, type Objections, type Step } from "./answer-prompt.ts";
import { recordCall, runTool } from "./call-tool.ts";
import type { Workspace } from "./workspace.ts";

const MAX_TOOL_STEPS = 4;
const MAX_CALLS_PER_STEP = 8;

/** The model calls tools for up to `MAX_TOOL_STEPS`, then writes. `evidence` is what it saw when it did. */
export async function runToolLoop(workspace: Workspace, model: Model, tools: Tool[], objections: Objections) {
  const handed = workspace.evidence.items;
  const steps: Step[] = [];
  const asked = new Set<string>();
  let evidence: Evidence[] = [];
  let offered = tools;

  for (;;) {
    const reply = await model.write({
      ...workspace.call,
      tools: offered.length ? offered.map(offerOf) : undefined,
      prompt(room) {
        const prompt = answerPrompt(workspace, { handed, objections, steps, canCall: offered.length > 0 }, room);
        evidence = prompt.evidence;
        return prompt.messages;
      },
      onText: (text) => workspace.report({ type: "text.delta", text }),
      onReset: () => workspace.report({ type: "text.reset" }),
    });
    if (reply.toolsRefused)
      workspace.note("tools_refused", "answered without tools: the model or its server could not call them.");
    if (reply.calls.length === 0) {
      const dropped = workspace.evidence.items.length - evidence.length;
      if (dropped)
        workspace.note(
          "dropped_evidence",
          `did not see its ${dropped} lowest-ranked evidence items: they did not fit the model's window.`,
        );
      return { text: reply.content, truncated: reply.truncated, evidence };
    }
    if (offered.length === 0) {
      const problem = `the model at ${model.endpoint} went on calling tools and wrote no answer. Try a larger model.`;
      throw new PlenumError("model_invalid_reply", `${workspace.call.caller}: ${problem}`);
    }
    if (reply.content) workspace.report({ type: "text.reset" });

    const calls = reply.calls.slice(0, MAX_CALLS_PER_STEP);
    const outcomes = await Promise.all(
      calls.map(async ({ id, name, args }) => ({ id, result: await runTool(workspace, tools, name, args) })),
    );
    const results = outcomes.map(({ id, result }) => ({
      callId: id,
      evidence: recordCall(workspace, "model", result),
      error: result.error,
    }));
    steps.push({ reply: { ...reply, calls }, results });

    // A model that only repeats itself has nothing more to look up.
    const before = asked.size;
    for (const { name, args } of calls) asked.add(JSON.stringify([name, args]));
    if (steps.length === MAX_TOOL_STEPS)
      workspace.note("tool_steps", `used all ${MAX_TOOL_STEPS} of its tool steps, then had to answer.`);
    if (steps.length === MAX_TOOL_STEPS || asked.size === before) offered = [];
  }
}

const offers = new WeakMap<z.ZodType, Record<string, unknown>>();

function offerOf({ name, description, schema }: Tool): ToolOffer {
  const parameters = offers.get(schema) ?? z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  offers.set(schema, parameters);
  return { name: callableName(name), description, parameters };
}
