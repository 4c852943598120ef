import { PlenumError, toFailure } from "../contracts/errors.ts";
import { emptyOutput, type TaskInput, type TaskOutput } from "../contracts/task.ts";
import type { Assignment, Report } from "./assignment.ts";
import { traceTask } from "./trace-task.ts";
import { Workspace } from "./workspace.ts";
import { writeCritiques } from "./write-critiques.ts";
import { writeOpinion } from "./write-opinion.ts";

/** A specialist does one task. It never throws: a failure is an output with its cause. */
export function runTask(assignment: Assignment, input: TaskInput, report: Report): Promise<TaskOutput> {
  return traceTask("specialist", assignment, input, async () => {
    const workspace = new Workspace(assignment, input, report);
    const result = await perform(workspace).catch((error) => ({ error: toFailure(error) }));
    const { usage, attention, evidence } = workspace;
    return { ...emptyOutput(input, usage), ...result, attention, nextEvidence: evidence.nextNumber };
  });
}

async function perform(workspace: Workspace): Promise<Partial<TaskOutput>> {
  const { input, assignment } = workspace;
  if (input.kind === "draft") return writeOpinion(workspace, null);
  if (!assignment.model) {
    throw new PlenumError(
      "bad_settings",
      `${assignment.specialist.name} needs a model to take part in review. Set OPENAI_BASE_URL and OPENAI_MODEL.`,
    );
  }
  if (input.kind === "revise") return writeOpinion(workspace, input);
  return { critiques: await writeCritiques(workspace, assignment.model, input) };
}
