import type { AgentExecutor } from "@a2a-js/sdk/server";
import type { Assignment } from "../agents/assignment.ts";
import { runTask } from "../agents/run-task.ts";
import { TaskInput } from "../contracts/task.ts";
import { TaskPublisher } from "./task-publisher.ts";

/**
 * Runs a specialist for the supervisor. The message's data part is a `TaskInput`. Text streams as the answer artifact,
 * other progress as data parts of status messages, and the `TaskOutput` is an artifact of its own.
 */
export function specialistExecutor(assignment: Omit<Assignment, "signal">, controller: AbortController): AgentExecutor {
  const { signal } = controller;
  return {
    async execute(request, bus) {
      const publisher = new TaskPublisher(bus, request);
      const input = TaskInput.safeParse(
        request.userMessage.parts.find(({ content }) => content?.$case === "data")?.content?.value,
      );
      if (!input.success)
        return publisher.status("FAILED", [{ text: `The message holds no valid task: ${input.error.message}` }]);

      const output = await runTask({ ...assignment, signal }, input.data, (progress) => {
        if (progress.type === "text.delta") publisher.appendText(progress.text);
        else if (progress.type === "text.reset") publisher.resetText();
        else publisher.status("WORKING", [{ data: progress }]);
      });
      if (signal.aborted) return publisher.status("CANCELED");
      publisher.artifact("output", [{ data: output }]);
      if (output.error) publisher.status("FAILED", [{ text: output.error.message }]);
      else publisher.status("COMPLETED");
    },
    async cancelTask() {
      controller.abort();
    },
  };
}
