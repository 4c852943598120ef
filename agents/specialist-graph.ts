import { END, START, StateGraph } from "@langchain/langgraph";
import { toFailure } from "../contracts/errors.ts";
import { emptyOutput, type TaskInput, type TaskOutput } from "../contracts/task.ts";
import { callTools } from "./call-tools.ts";
import { check } from "./check.ts";
import { ground } from "./ground.ts";
import { position } from "./position.ts";
import { node, type Runtime, SpecialistState, type State, stateFor } from "./state.ts";
import { traceTask } from "./task-context.ts";
import { write } from "./write.ts";

/**
 * START → ground → write ⇄ tools → position → check → END
 *
 * Every specialist runs this graph, for a draft, a critique and a revision alike. A critique writes no answer, so it goes
 * from `ground` to `position`. A node that fails ends the task, but a draft is checked even if its position failed.
 */
export const specialistGraph = new StateGraph(SpecialistState)
  .addNode("ground", node(ground))
  .addNode("write", node(write))
  .addNode("tools", node(callTools))
  .addNode("position", node(position))
  .addNode("check", node(check))
  .addEdge(START, "ground")
  .addConditionalEdges("ground", afterGround, ["write", "position", END])
  .addConditionalEdges("write", afterWrite, ["tools", "position", END])
  .addConditionalEdges("tools", ({ error }) => (error ? END : "write"), ["write", END])
  .addEdge("position", "check")
  .addEdge("check", END)
  .compile({ name: "specialist", checkpointer: false });

function afterGround({ error, input, written }: State) {
  return error ? END : written || input.kind === "critique" ? "position" : "write";
}

function afterWrite({ error, calling }: State) {
  return error ? END : calling ? "tools" : "position";
}

/** Runs one task of a specialist. It never throws: a failure is returned in the output's `error`. */
export function runTask(runtime: Runtime, input: TaskInput): Promise<TaskOutput> {
  const { specialist, parent, signal } = runtime;
  return traceTask("specialist", runtime, input, async () => {
    try {
      const { opinion, critiques, reply, error, notices, evidence, usage } = await specialistGraph.invoke(
        stateFor(input),
        {
          ...parent,
          runName: specialist.name,
          metadata: { ...parent?.metadata, specialist: specialist.name, task: input.kind, round: input.round },
          context: { ...runtime },
          signal,
        },
      );
      return { opinion, critiques, reply, error, attention: notices, nextEvidence: evidence.nextNumber, usage };
    } catch (error) {
      return { ...emptyOutput(input), error: toFailure(error) };
    }
  });
}
