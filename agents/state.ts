import { type LangGraphRunnableConfig, StateSchema } from "@langchain/langgraph";
import { z } from "zod";
import { type Failure, toFailure } from "../contracts/errors.ts";
import type { Critique, Evidence, Notice, Opinion } from "../contracts/opinion.ts";
import type { TaskInput, TaskOutput, ToolCall } from "../contracts/task.ts";
import { addUsage, NO_USAGE, type Usage } from "../contracts/usage.ts";
import type { ModelRequest, Reply } from "../model/model.ts";
import { EvidenceList } from "./evidence-list.ts";
import type { Report, TaskContext } from "./task-context.ts";

/**
 * A schema that checks nothing. It is for state that only the graph's own nodes write, which need not be validated at
 * every step.
 */
export const trusted = <Value>() => z.any() as z.ZodType<Value, Value>;

/** One step of the tool loop: the model's calls, and the result of each. */
export interface ToolStep {
  reply: Reply;
  results: { callId: string; evidence: Evidence[]; error: string | null }[];
}

/** The answer that the model wrote, and the evidence that it saw when it did. */
export interface Written {
  text: string;
  truncated: boolean;
  evidence: Evidence[];
}

/** A stance that was taken before the answer was written. */
export interface Conclusion {
  stance: string;
  reason: string;
  /** The id of the evidence that holds the deciding words, if code found them there. */
  source: string | undefined;
}

export const SpecialistState = new StateSchema({
  input: trusted<TaskInput>(),
  evidence: trusted<EvidenceList>(),
  /** The evidence that the specialist had before its first call. */
  handed: trusted<Evidence[]>(),
  /** The names of the tools that the model may call. */
  offered: trusted<string[]>(),
  /** The model's last reply, while its tool calls are waiting to run. */
  calling: trusted<Reply | null>(),
  steps: trusted<ToolStep[]>(),
  conclusion: trusted<Conclusion | null>(),
  written: trusted<Written | null>(),
  choices: trusted<Pick<Opinion, "stance" | "output">>(),
  reply: trusted<TaskOutput["reply"]>(),
  critiques: trusted<Critique[]>(),
  opinion: trusted<Opinion | null>(),
  toolCalls: trusted<ToolCall[]>(),
  notices: trusted<Notice[]>(),
  usage: trusted<Usage>(),
  error: trusted<Failure | null>(),
});

export type State = typeof SpecialistState.State;
export type Update = Partial<State>;

export function stateFor(input: TaskInput): State {
  const evidence = new EvidenceList(input.nextEvidence, input.own?.evidence);
  const results = { written: null, choices: { stance: null }, reply: null, critiques: [], opinion: null, error: null };
  const progress = { offered: [], calling: null, steps: [], toolCalls: [], notices: [], usage: NO_USAGE };
  return { input, evidence, handed: evidence.items, conclusion: null, ...progress, ...results };
}

/** The graph's runtime context. */
export interface Runtime extends TaskContext {
  report: Report;
  /** Set for a remote agent, which writes the answer in place of the model. */
  writeElsewhere?(state: State, run: NodeRun): Promise<Written>;
}

/** What a node receives besides the state. Whatever it adds to the three lists is kept, even if the node then fails. */
export interface NodeRun extends Runtime, Pick<State, "evidence" | "toolCalls" | "notices"> {
  config: LangGraphRunnableConfig;
  /** The fields that all of the node's model calls share. */
  call: Omit<ModelRequest, "prompt">;
}

/**
 * Wraps a node so that it returns a failure in `error` instead of throwing. The task can then still report its calls
 * and usage.
 */
export const node =
  (work: (state: State, run: NodeRun) => Update | Promise<Update>) =>
  async (state: State, config: LangGraphRunnableConfig): Promise<Update> => {
    const runtime = config.context as unknown as Runtime;
    const lists = { evidence: state.evidence.copy(), toolCalls: [...state.toolCalls], notices: [...state.notices] };
    let { usage } = state;
    const call: NodeRun["call"] = {
      caller: runtime.specialist.name,
      config,
      signal: runtime.signal,
      onUsage(more) {
        usage = addUsage(usage, more);
      },
      onQueued: (queued) => runtime.report({ type: "task.queued", queued }),
    };
    try {
      return { ...(await work(state, { ...runtime, ...lists, config, call })), ...lists, usage };
    } catch (error) {
      return { error: toFailure(error), ...lists, usage };
    }
  };
