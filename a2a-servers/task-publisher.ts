import { randomUUID } from "node:crypto";
import { Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import { AgentEvent, type ExecutionEventBus } from "@a2a-js/sdk/server";

/** The SDK's cost is per chunk, so text after the first piece goes out in batches. */
const BATCH_MS = 50;

export const ANSWER_ARTIFACT = "answer";

export type PartJson = { text: string } | { data: unknown };
type State = "WORKING" | "COMPLETED" | "FAILED" | "CANCELED" | "INPUT_REQUIRED";

/** Publishes one A2A task's events, in the order that they are given. Every event repeats the context's id. */
export class TaskPublisher {
  readonly #ids: { taskId: string; contextId: string };
  #held = "";
  #appending = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly bus: ExecutionEventBus,
    { taskId, contextId }: { taskId: string; contextId: string },
  ) {
    this.#ids = { taskId, contextId };
    bus.publish(AgentEvent.task(Task.fromJSON({ id: taskId, contextId, status: statusOf("WORKING") })));
  }

  appendText(text: string): void {
    this.#held += text;
    if (this.#appending) this.#timer ??= setTimeout(() => this.#flush(), BATCH_MS);
    else this.#flush();
  }

  /** A chunk without `append` replaces the artifact. */
  resetText(): void {
    this.#held = "";
    if (this.#appending) this.artifact(ANSWER_ARTIFACT, [{ text: "" }], { lastChunk: false });
    this.#appending = false;
  }

  artifact(
    artifactId: string,
    parts: PartJson[],
    chunk: { append?: boolean; lastChunk: boolean } = { lastChunk: true },
  ): void {
    const artifact = { artifactId, name: artifactId, parts };
    this.bus.publish(AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON({ ...this.#ids, artifact, ...chunk })));
  }

  status(state: State, parts?: PartJson[]): void {
    this.#flush(state !== "WORKING");
    const message = parts && { ...this.#ids, messageId: randomUUID(), role: "ROLE_AGENT", parts };
    this.bus.publish(
      AgentEvent.statusUpdate(
        TaskStatusUpdateEvent.fromJSON({ ...this.#ids, status: { ...statusOf(state), message } }),
      ),
    );
  }

  #flush(lastChunk = false): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#held) return;
    this.artifact(ANSWER_ARTIFACT, [{ text: this.#held }], { append: this.#appending, lastChunk });
    this.#held = "";
    this.#appending = true;
  }
}

const statusOf = (state: State) => ({ state: `TASK_STATE_${state}`, timestamp: new Date().toISOString() });
