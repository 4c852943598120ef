import type { Client } from "@a2a-js/sdk/client";
import type { Assignment, Report } from "../agents/assignment.ts";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { type TaskInput, TaskOutput, TaskProgress } from "../contracts/task.ts";
import type { Specialist } from "../contracts/team.ts";
import { connect, sendTask } from "./client.ts";
import { postSpecialist } from "./private-host.ts";

/** A card is read once for each version of a specialist. */
const clients = new WeakMap<Specialist, Client>();

/** Gives a specialist one task over A2A, and relays its progress. Throws where no output came back. */
export async function consultSpecialist(
  { signal, ...assignment }: Assignment,
  input: TaskInput,
  report: Report,
): Promise<TaskOutput> {
  const { specialist } = assignment;
  const posting = await postSpecialist(assignment);
  try {
    const client = clients.get(specialist) ?? (await connect(posting, signal));
    clients.set(specialist, client);
    const { data, note } = await sendTask(client, {
      parts: [{ data: input }],
      headers: posting.headers,
      signal,
      onText: (text) => report({ type: "text.delta", text }),
      onReset: () => report({ type: "text.reset" }),
      onData: (progress) => report(TaskProgress.parse(progress)),
    });
    if (data.length === 0) throw new Error(note || "its task ended with no output");
    return TaskOutput.parse(data.at(-1));
  } catch (error) {
    signal.throwIfAborted();
    throw new PlenumError(
      "agent_failed",
      `${specialist.name} at ${posting.url} failed: ${messageOf(error)}. Ask again.`,
      { cause: error },
    );
  } finally {
    posting.release();
  }
}
