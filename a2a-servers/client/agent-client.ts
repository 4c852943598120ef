import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type AgentCard, CancelTaskRequest, GetTaskRequest, SendMessageRequest } from "@a2a-js/sdk";
import { Client, JsonRpcTransportFactory, RestTransportFactory } from "@a2a-js/sdk/client";
import { messageOf } from "../../contracts/errors.ts";
import type { RemoteAgent } from "../../team-files/team.ts";
import { isAtRest, type PartJson, stateOf } from "../parts.ts";
import { agentFetch, Refusal } from "./agent-fetch.ts";
import { readCard } from "./read-card.ts";
import { type Route, routesLeft, routesTo } from "./routes-to.ts";
import { type TaskListener, TaskReader, type TaskResult } from "./task-reader.ts";

const [FIRST_POLL_MS, SLOWEST_POLL_MS] = [25, 1000];
/** This many polls in a row may fail, as they do while an agent restarts. */
const MAX_FAILED_POLLS = 8;
/** The timeout for a call whose failure does no harm, such as a cancel. */
const ASIDE_MS = 3000;
/**
 * How long to wait for a stream to close after its task has ended. Reading to the end keeps the connection for the next
 * task, but some agents never close.
 */
const LINGER_MS = 500;
/**
 * How long to wait for another message. A message without a task should be the whole answer, but some agents send one
 * for each token.
 */
const NEXT_MESSAGE_MS = 10_000;

export interface TaskCall extends TaskListener {
  /** The agent's headers may differ from call to call. */
  agent: RemoteAgent;
  parts: PartJson[];
  /** Aborting also cancels the agent's task. */
  signal: AbortSignal;
}

/** The one A2A client, for Plenum's own specialists and for other people's agents. It remembers the route that worked. */
export class AgentClient {
  private constructor(
    readonly card: AgentCard,
    private routes: Route[],
  ) {}

  static async connect(agent: RemoteAgent, signal: AbortSignal): Promise<AgentClient> {
    const card = await readCard(agent, signal);
    return new AgentClient(card, routesTo(card, agent.url));
  }

  /** Sends one message, and follows its task until that ends or needs input. */
  async send(call: TaskCall): Promise<TaskResult> {
    const message = { messageId: randomUUID(), role: "ROLE_USER", parts: call.parts };
    const refusals: { route: Route; error: unknown }[] = [];
    for (let left = this.routes, [route] = left; route; [route] = left) {
      const client = await this.#open(route, call);
      const reader = new TaskReader(call);
      try {
        await follow(client, route, message, reader, call.signal);
        this.routes = [route];
        return reader.finish();
      } catch (error) {
        if (reader.taskId) await cancel(client, route, reader);
        if (reader.taskId || call.signal.aborted) throw error;
        refusals.push({ route, error });
        left = routesLeft(left, route, error);
      }
    }
    throw explain(refusals);
  }

  async #open(route: Route, { agent, signal }: TaskCall): Promise<Client> {
    const options = { fetchImpl: agentFetch(agent, signal), legacyCompat: { enabled: true } };
    const factory = new (route.protocolBinding === "JSONRPC" ? JsonRpcTransportFactory : RestTransportFactory)(options);
    const capabilities = { streaming: route.streaming, extensions: [] };
    const card = { ...this.card, supportedInterfaces: [route], capabilities };
    return new Client(await factory.create(route.url, card), card);
  }
}

async function follow(client: Client, route: Route, message: object, reader: TaskReader, signal: AbortSignal) {
  const { tenant, streaming } = route;
  // Without streaming, ask for a reply at once. It holds the task's id, which is needed to cancel the task.
  const request = SendMessageRequest.fromJSON({ tenant, message, configuration: { returnImmediately: !streaming } });
  const lingering = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  let broken: unknown;
  try {
    const options = { signal: AbortSignal.any([signal, lingering.signal]) };
    for await (const event of client.sendMessageStream(request, options)) {
      reader.take(event);
      if (!isAtRest(reader.state)) continue;
      timer ??= setTimeout(() => lingering.abort(), reader.taskId ? LINGER_MS : NEXT_MESSAGE_MS);
      if (event.payload?.$case === "message" || event.payload?.$case === "artifactUpdate") timer.refresh();
    }
  } catch (error) {
    // Where only the connection dropped, the task may well be running on.
    if (!lingering.signal.aborted && !(error instanceof Refusal && reader.taskId)) throw error;
    broken = error;
  } finally {
    clearTimeout(timer);
  }
  if (!reader.taskId && !isAtRest(reader.state)) throw new Error("it answered with neither a task nor a message");

  const query = GetTaskRequest.fromJSON({ tenant, id: reader.taskId });
  // FastA2A's stream reports the end of a task but not its artifacts, so they are fetched.
  if (streaming && reader.taskId && reader.state === "COMPLETED" && !reader.hasArtifacts) {
    const task = await client.getTask(query, { signal: AbortSignal.timeout(ASIDE_MS) }).catch(() => {});
    if (task && stateOf(task.status) === "COMPLETED") reader.take({ payload: { $case: "task", value: task } });
  }
  for (let wait = FIRST_POLL_MS, failed = 0; !isAtRest(reader.state); wait = Math.min(2 * wait, SLOWEST_POLL_MS)) {
    await sleep(wait, null, { signal });
    const task = await client.getTask(query).catch((error) => {
      const mayPass = error instanceof Refusal && (error.status === 0 || error.status === 429 || error.status > 500);
      if (!mayPass || ++failed === MAX_FAILED_POLLS) throw broken ?? error;
    });
    if (!task) continue;
    failed = 0;
    reader.take({ payload: { $case: "task", value: task } });
  }
}

async function cancel(client: Client, { tenant }: Route, { taskId: id, state }: TaskReader): Promise<void> {
  if (isAtRest(state)) return;
  const signal = AbortSignal.timeout(ASIDE_MS);
  await client.cancelTask(CancelTaskRequest.fromJSON({ tenant, id }), { signal }).catch(() => {});
}

/** Makes one error from the first refusal at each address, and names the protocol versions that were refused there. */
function explain(refusals: { route: Route; error: unknown }[]): Error {
  const reasons = refusals.flatMap(({ route, error }, index) => {
    const at = new URL(route.url).origin;
    if (refusals.slice(0, index).some((each) => new URL(each.route.url).origin === at)) return [];
    const versions = new Set(
      refusals.flatMap((each) => (each.route.url === route.url ? each.route.protocolVersion : [])),
    );
    return `${messageOf(error)}${versions.size > 1 ? ` (A2A ${[...versions].join(" and ")} were both refused)` : ""}`;
  });
  const [first] = refusals;
  return new Refusal(reasons.join("; "), first?.error instanceof Refusal ? first.error.status : 200);
}
