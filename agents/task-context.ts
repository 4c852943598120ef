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
  /** Null: it lays out its evidence and writes nothing. */
  model: Model | null;
  attachments: Document[];
  /** What the caller gave the case, for its tools. */
  caseContext: unknown;
  /** The verified name of whoever opened the case. */
  caller?: string | null;
  /** The task is for another server's case, where nobody could approve a call of a tool here. */
  cannotPropose?: true;
  /** Names the turn, and is the same in every attempt. */
  turnKey: string;
  turnCalls: TurnCalls;
  /** The supervisor's node. With its callbacks, the specialist's runs appear under that node in Studio and LangSmith. */
  parent?: RunnableConfig;
  /** For a task from another team's supervisor, who knows nothing of this team's facts. It gives the input with them. */
  readFacts?(input: TaskInput, call: Omit<ModelRequest, "prompt">): Promise<TaskInput>;
  signal: AbortSignal;
}

export type Report = (progress: TaskProgress) => void;

/** One `invoke_agent` span, on either side of the A2A hop. */
export function traceTask(
  side: "caller" | "specialist",
  { team, specialist, model, turnKey, signal }: TaskContext,
  { kind, round }: TaskInput,
  run: () => Promise<TaskOutput>,
): Promise<TaskOutput> {
  const remote = team.resources.remotes.get(specialist.name);
  // Someone else's agent reports its own side.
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
