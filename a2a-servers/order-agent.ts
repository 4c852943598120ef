import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { type Message, type StreamResponse, Task } from "@a2a-js/sdk";
import type { Assignment } from "../agents/assignment.ts";
import { runTask } from "../agents/run-task.ts";
import { PlenumError } from "../contracts/errors.ts";
import { parseWith } from "../contracts/parse-with.ts";
import type { TaskInput } from "../contracts/task.ts";
import { isRecord } from "../model/find-json.ts";
import type { HostedAgent, TaskFeed } from "./hosting/hosted-agent.ts";
import { ANSWER_ARTIFACT, artifactEvent, statusEvent, statusJson, type TaskIds } from "./hosting/task-events.ts";
import { dataOf } from "./parts.ts";
import { Order } from "./task-extension.ts";

/** The cost of a stream is per chunk, so text after the first piece goes out in batches. */
const BATCH_MS = 50;

type Assign = (order: Order) => Omit<Assignment, "signal">;

export const orderIn = ({ parts }: Message): unknown =>
  dataOf(parts).find((data) => isRecord(data) && "plenumTask" in data);

/** Takes a message of the task extension. The work starts when its stream is read, and stops when the caller hangs up. */
export function takeOrder(message: Message, streaming: boolean, assign: Assign): TaskFeed {
  if (!streaming) throw new PlenumError("conflict", "A supervisor's task must be sent as a streaming message.");
  const order = parseWith(Order, orderIn(message), "bad_request", "The message's data part");
  const assignment = assign(order);
  const ids = { taskId: randomUUID(), contextId: message.contextId || randomUUID() };
  return {
    task: Task.fromJSON({ id: ids.taskId, contextId: ids.contextId, status: statusJson(ids, "WORKING") }),
    updates: (signal) => perform({ ...assignment, signal }, order.plenumTask, ids),
  };
}

const noTask = () => Promise.reject(new PlenumError("not_found", "A task here lasts only as long as its stream."));

/** An agent that takes orders and nothing else. */
export const orderAgent = (assign: Assign): HostedAgent => ({
  send: async (message, streaming) => takeOrder(message, streaming, assign),
  open: noTask,
  cancel: noTask,
  list: async () => ({ tasks: [], nextPageToken: "", totalSize: 0 }),
});

function perform(assignment: Assignment, input: TaskInput, ids: TaskIds): AsyncIterable<StreamResponse> {
  const ended = new AbortController();
  const signal = AbortSignal.any([assignment.signal, ended.signal]);
  const events = new Readable({ objectMode: true, read() {} });
  let held = "";
  let append = false;
  let timer: NodeJS.Timeout | undefined;
  const flush = () => {
    clearTimeout(timer);
    timer = undefined;
    if (!held) return;
    events.push(artifactEvent(ids, ANSWER_ARTIFACT, [{ text: held }], { append, lastChunk: false }));
    [held, append] = ["", true];
  };

  void runTask({ ...assignment, signal }, input, (progress) => {
    if (progress.type === "text.delta") {
      held += progress.text;
      if (append) timer ??= setTimeout(flush, BATCH_MS);
      else flush();
    } else if (progress.type === "text.reset") {
      if (append) events.push(artifactEvent(ids, ANSWER_ARTIFACT, [{ text: "" }], { lastChunk: false }));
      [held, append] = ["", false];
    } else {
      flush();
      events.push(statusEvent(ids, "WORKING", [{ data: progress }]));
    }
  }).then((output) => {
    flush();
    events.push(artifactEvent(ids, "output", [{ data: output }]));
    events.push(
      output.error ? statusEvent(ids, "FAILED", [{ text: output.error.message }]) : statusEvent(ids, "COMPLETED"),
    );
    events.push(null);
    // This stops whatever a tool left running.
    ended.abort();
  });
  return events;
}
