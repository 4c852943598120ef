import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { type Message, type StreamResponse, Task } from "@a2a-js/sdk";
import { runTask } from "../agents/specialist-graph.ts";
import type { Report, TaskContext } from "../agents/task-context.ts";
import { PlenumError } from "../contracts/errors.ts";
import { parseWith } from "../contracts/parse-with.ts";
import type { TaskInput } from "../contracts/task.ts";
import { isRecord } from "../model/find-json.ts";
import type { HostedAgent, TaskFeed } from "./hosting/hosted-agent.ts";
import { ANSWER_ARTIFACT, artifactEvent, statusEvent, statusJson, type TaskIds } from "./hosting/task-events.ts";
import { dataOf } from "./parts.ts";
import { TaskMessage } from "./task-extension.ts";

/** The cost of a stream is per chunk, so text after the first piece goes out in batches. */
const BATCH_MS = 50;

type ContextFor = (task: TaskMessage) => Omit<TaskContext, "signal">;

export const taskIn = ({ parts }: Message): unknown =>
  dataOf(parts).find((data) => isRecord(data) && "plenumTask" in data);

/** Takes a message of the task extension. The work starts when its stream is read, and stops when the caller hangs up. */
export function takeTask(message: Message, streaming: boolean, contextFor: ContextFor): TaskFeed {
  if (!streaming) throw new PlenumError("conflict", "A supervisor's task must be sent as a streaming message.");
  const task = parseWith(TaskMessage, taskIn(message), "bad_request", "The message's data part");
  const context = contextFor(task);
  const ids = { taskId: randomUUID(), contextId: message.contextId || randomUUID() };
  return {
    task: Task.fromJSON({ id: ids.taskId, contextId: ids.contextId, status: statusJson(ids, "WORKING") }),
    updates: (signal) => perform({ ...context, signal }, task.plenumTask, ids),
  };
}

const noTask = () => Promise.reject(new PlenumError("not_found", "A task here lasts only as long as its stream."));

/** An agent that takes a supervisor's tasks and nothing else. */
export const taskAgent = (contextFor: ContextFor): HostedAgent => ({
  send: async (message, streaming) => takeTask(message, streaming, contextFor),
  open: noTask,
  cancel: noTask,
  list: async () => ({ tasks: [], nextPageToken: "", totalSize: 0 }),
});

function perform(context: TaskContext, input: TaskInput, ids: TaskIds): AsyncIterable<StreamResponse> {
  const ended = new AbortController();
  const signal = AbortSignal.any([context.signal, ended.signal]);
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

  const report: Report = (progress) => {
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
  };

  void runTask({ ...context, signal, report }, input).then((output) => {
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
