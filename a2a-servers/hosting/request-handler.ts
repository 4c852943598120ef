import {
  type CancelTaskRequest,
  type GetTaskRequest,
  type ListTasksRequest,
  type Message,
  Role,
  type SendMessageRequest,
  type StreamResponse,
  type SubscribeToTaskRequest,
  type Task,
  TaskState,
} from "@a2a-js/sdk";
import {
  PushNotificationNotSupportedError,
  RequestMalformedError,
  TaskNotCancelableError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { A2ARequestHandler, ServerCallContext } from "@a2a-js/sdk/server";
import { PlenumError } from "../../contracts/errors.ts";
import { isAtRest, isFinal, stateOf } from "../parts.ts";
import { TRANSPORT_CARD } from "./agent-card.ts";
import { type Call, callOf, toProtocolError } from "./call.ts";
import type { TaskFeed } from "./hosted-agent.ts";

const [DEFAULT_PAGE, MAX_PAGE] = [50, 100];
const MAX_ID_CHARACTERS = 1000;

const noPush = () => Promise.reject(new PushNotificationNotSupportedError());

/** Applies A2A's rules for every agent, binding and version. Each call brings the agent that it is for. */
export const requestHandler: A2ARequestHandler = {
  getAgentCard: async () => TRANSPORT_CARD,
  getAuthenticatedExtendedAgentCard: () => Promise.reject(new UnsupportedOperationError("There is no extended card.")),
  sendMessage: answering(sendMessage),
  sendMessageStream: streaming(sendMessageStream),
  resubscribe: streaming(subscribe),
  getTask: answering(getTask),
  listTasks: answering(listTasks),
  cancelTask: answering(cancelTask),
  createTaskPushNotificationConfig: noPush,
  getTaskPushNotificationConfig: noPush,
  listTaskPushNotificationConfigs: noPush,
  deleteTaskPushNotificationConfig: noPush,
};

function answering<Params, Result>(act: (params: Params, call: Call) => Promise<Result>) {
  return (params: Params, context: ServerCallContext) =>
    act(params, callOf(context)).catch((error) => Promise.reject(toProtocolError(error, callOf(context))));
}

/**
 * If a stream fails midway, its connection is cut so that the caller cannot take it for a whole one. Throwing would
 * make the SDK log the error.
 */
function streaming<Params>(act: (params: Params, call: Call) => AsyncIterable<StreamResponse>) {
  return async function* (params: Params, context: ServerCallContext) {
    const call = callOf(context);
    try {
      yield* act(params, call);
    } catch (error) {
      const reported = toProtocolError(error, call);
      if (!call.response.headersSent) throw reported;
      call.response.destroy();
    }
  };
}

async function sendMessage(request: SendMessageRequest, call: Call): Promise<Task | Message> {
  const sent = await submit(request, call, false);
  if ("messageId" in sent) return sent;
  const { returnImmediately, historyLength } = request.configuration ?? {};
  if (returnImmediately) return withHistory(sent.task, historyLength);
  for await (const _ of untilRest(sent, call));
  return withHistory((await call.agent.open(sent.task.id)).task, historyLength);
}

async function* sendMessageStream(request: SendMessageRequest, call: Call): AsyncIterable<StreamResponse> {
  const sent = await submit(request, call, true);
  if ("messageId" in sent) return yield { payload: { $case: "message", value: sent } };
  yield { payload: { $case: "task", value: withHistory(sent.task, request.configuration?.historyLength) } };
  yield* untilRest(sent, call);
}

async function* untilRest({ task, updates }: TaskFeed, { signal }: Call): AsyncIterable<StreamResponse> {
  if (isAtRest(stateOf(task.status))) return;
  for await (const event of updates(signal)) {
    yield event;
    if (event.payload?.$case === "statusUpdate" && isAtRest(stateOf(event.payload.value.status))) return;
  }
}

async function submit({ message, configuration }: SendMessageRequest, { agent }: Call, streaming: boolean) {
  if (!message?.messageId) throw new RequestMalformedError("message.messageId is required.");
  if (message.role !== Role.ROLE_USER) throw new RequestMalformedError("message.role must be the user's.");
  if (message.parts.length === 0 || message.parts.some(({ content }) => !content)) {
    throw new RequestMalformedError("message.parts must hold at least one part, each with text, data or a file.");
  }
  if ([message.contextId, message.taskId].some((id) => typeof id !== "string" || id.length > MAX_ID_CHARACTERS)) {
    throw new RequestMalformedError(`contextId and taskId must be texts of up to ${MAX_ID_CHARACTERS} characters.`);
  }
  if (configuration?.taskPushNotificationConfig) return noPush();
  requireCount("historyLength", configuration?.historyLength, 0);
  if (!message.taskId) return agent.send(message, streaming);

  const feed = await agent.open(message.taskId);
  const { contextId, status } = feed.task;
  if (message.contextId && message.contextId !== contextId) {
    throw new RequestMalformedError(`The task belongs to the context ${contextId}, not to the one given.`);
  }
  if (!isFinal(stateOf(status))) return agent.send({ ...message, contextId }, streaming);
  if (await agent.hasTaken?.({ ...message, contextId })) return feed;
  throw new UnsupportedOperationError("The task has ended. To follow it up, send its contextId and no taskId.");
}

async function* subscribe({ id }: SubscribeToTaskRequest, call: Call): AsyncIterable<StreamResponse> {
  const { task, updates } = await open(id, call);
  if (isFinal(stateOf(task.status))) throw new UnsupportedOperationError("The task has ended. Get it instead.");
  yield { payload: { $case: "task", value: task } };
  yield* updates(call.signal);
}

async function getTask({ id, historyLength }: GetTaskRequest, call: Call): Promise<Task> {
  requireCount("historyLength", historyLength, 0);
  return withHistory((await open(id, call)).task, historyLength);
}

async function cancelTask({ id }: CancelTaskRequest, call: Call): Promise<Task> {
  if (!isFinal(stateOf((await open(id, call)).task.status))) {
    await call.agent.cancel(id).catch((error) => {
      if (!(error instanceof PlenumError && error.code === "conflict")) throw error;
    });
  }
  const { task } = await open(id, call);
  if (stateOf(task.status) !== "CANCELED") throw new TaskNotCancelableError("The task has already ended.");
  return task;
}

async function listTasks(query: ListTasksRequest, { agent }: Call) {
  const { pageSize = DEFAULT_PAGE, historyLength, includeArtifacts, status, statusTimestampAfter } = query;
  requireCount("pageSize", pageSize, 1, MAX_PAGE);
  requireCount("historyLength", historyLength, 0);
  if (status === TaskState.UNRECOGNIZED) throw new RequestMalformedError("status is not the name of a task's state.");
  if (statusTimestampAfter && Number.isNaN(Date.parse(statusTimestampAfter))) {
    throw new RequestMalformedError("statusTimestampAfter must be a time, such as 2026-01-31T12:00:00Z.");
  }
  const page = await agent.list({ ...query, pageSize });
  const tasks = page.tasks.map((task) =>
    withHistory(includeArtifacts ? task : { ...task, artifacts: [] }, historyLength),
  );
  return { ...page, tasks, pageSize };
}

async function open(id: string, { agent }: Call): Promise<TaskFeed> {
  if (!id || typeof id !== "string") throw new RequestMalformedError("id is required.");
  return agent.open(id);
}

function requireCount(name: string, count: number | undefined, least: number, most = Infinity): void {
  if (count === undefined || (count >= least && count <= most)) return;
  throw new RequestMalformedError(`${name} must be ${least} ${most === Infinity ? "or more" : `to ${most}`}.`);
}

const withHistory = (task: Task, length = Infinity): Task => ({
  ...task,
  history: length === 0 ? [] : task.history.slice(-length),
});
