import type { ListTasksRequest, ListTasksResponse, Message, StreamResponse, Task } from "@a2a-js/sdk";

export type TaskQuery = ListTasksRequest & { pageSize: number };
export type TaskPage = Omit<ListTasksResponse, "pageSize">;

/** A task as it stands, and what happens to it from then on. */
export interface TaskFeed {
  task: Task;
  /** The stream ends when the task is final, or when the signal aborts. */
  updates(signal: AbortSignal): AsyncIterable<StreamResponse>;
}

/**
 * An agent's work and its store of tasks. The hosting code keeps the protocol's rules and no state. Each method may
 * throw a `PlenumError`: `not_found` for a task, `conflict` for one whose state does not allow the call.
 */
export interface HostedAgent {
  /** A `taskId` in the message is that of a task that is not final, and the `contextId` is then that task's. */
  send(message: Message, streaming: boolean): Promise<TaskFeed | Message>;
  /** Whether the final task that the message names has already taken it. A caller whose reply was lost sends it again. */
  hasTaken?(message: Message): Promise<boolean>;
  open(id: string): Promise<TaskFeed>;
  cancel(id: string): Promise<void>;
  /** Lists the most recently changed tasks first. */
  list(query: TaskQuery): Promise<TaskPage>;
}
