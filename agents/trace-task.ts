import type { TaskInput, TaskOutput } from "../contracts/task.ts";
import { inSpan, serverAttributes } from "../tracing/span.ts";
import type { Assignment } from "./assignment.ts";

/** One `invoke_agent` span, on either side of the A2A hop. */
export function traceTask(
  side: "caller" | "specialist",
  { team, specialist, model, key, signal }: Assignment,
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
    "plenum.task.key": key,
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
