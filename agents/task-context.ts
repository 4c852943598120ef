import type { RunnableConfig } from "@langchain/core/runnables";
import type { Document } from "../contracts/document.ts";
import type { TaskInput, TaskOutput, TaskProgress } from "../contracts/task.ts";
import type { Specialist } from "../contracts/team.ts";
import type { Model, ModelRequest } from "../model/model.ts";
import type { Team } from "../team-files/team.ts";
import type { TurnCalls } from "../tools/run-tool.ts";
import { inSpan, serverAttributes } from "../tracing/span.ts";

/** All that a specialist has for one task, besides the task's input. None of it travels in the A2A message. */
export interface TaskContext {
  team: Team;
  specialist: Specialist;
  /** With no model, the specialist lists its evidence instead of writing an answer. */
  model: Model | null;
  attachments: Document[];
  /** The context that the caller gave the case. It is passed on to tools. */
  caseContext: unknown;
  /** The verified name of whoever opened the case. */
  caller?: string | null;
  /** Set when the task belongs to a case on another server, from which nobody could approve a tool call here. */
  cannotPropose?: true;
  /** Identifies the turn. It stays the same when the turn is retried. */
  turnKey: string;
  turnCalls: TurnCalls;
  /**
   * The config of the supervisor's node. Its callbacks make the specialist's runs appear under that node in Studio and
   * LangSmith.
   */
  parent?: RunnableConfig;
  /**
   * Adds this team's facts to the input. It is set when the task comes from another team's supervisor, which cannot
   * read them.
   */
  readFacts?(input: TaskInput, call: Omit<ModelRequest, "prompt">): Promise<TaskInput>;
  signal: AbortSignal;
}

export type Report = (progress: TaskProgress) => void;

/**
 * Runs a task inside an `invoke_agent` span. The caller and the specialist each record one, on their own side of the
 * A2A request.
 */
export function traceTask(
  side: "caller" | "specialist",
  { team, specialist, model, turnKey, signal }: TaskContext,
  { kind, round }: TaskInput,
  run: () => Promise<TaskOutput>,
): Promise<TaskOutput> {
  const remote = team.resources.remotes.get(specialist.name);
  // A remote agent records its own span.
  if (remote && side === "specialist") return run();
  const attributes = {
    "gen_ai.provider.name": remote ? "a2a" : "plenum",
    "gen_ai.agent.id": `${team.name}.${specialist.name}`,
    ...(remote ? serverAttributes(remote.url) : { "gen_ai.request.model": model?.name }),
    "plenum.task.key": `${turnKey}.${specialist.name}.${kind}.${round}`,
    "plenum.task.kind": kind,
    "plenum.task.round": round,
  };
  const plan = { subject: specialist.name, isClient: side === "caller", attributes, signal };
  return inSpan({ operation: "invoke_agent", ...plan }, async (span) => {
    const output = await run();
    span?.fail(signal.aborted ? "canceled" : output.error?.code);
    return output;
  });
}
