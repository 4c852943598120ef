import { randomUUID } from "node:crypto";
import { AGENT_CARD_PATH, AgentCard, type Part, SendMessageRequest, type TaskState } from "@a2a-js/sdk";
import { type Client, ClientFactory } from "@a2a-js/sdk/client";
import type { RemoteAgent } from "../agents/team/team.ts";
import type { PartJson } from "./task-publisher.ts";

const factory = new ClientFactory();

export async function readCard({ url, headers }: RemoteAgent, signal?: AbortSignal): Promise<AgentCard> {
  const response = await fetch(`${url}/${AGENT_CARD_PATH}`, { headers, signal });
  if (!response.ok) throw new Error(`its Agent Card answered ${response.status}`);
  return AgentCard.fromJSON(await response.json());
}

export const connect = async (agent: RemoteAgent, signal?: AbortSignal): Promise<Client> =>
  factory.createFromAgentCard(await readCard(agent, signal));

export interface TaskCall {
  parts: PartJson[];
  headers: Record<string, string>;
  signal: AbortSignal;
  onText(text: string): void;
  onReset(): void;
  /** A data part of a status message. */
  onData(data: unknown): void;
}

export interface TaskResult {
  state: TaskState | undefined;
  /** The data parts of its artifacts. */
  data: unknown[];
  /** The text of its last status message. */
  note: string;
}

const textOf = (parts: Part[] = []) =>
  parts.map(({ content }) => (content?.$case === "text" ? content.value : "")).join("");
const dataOf = (parts: Part[] = []) =>
  parts.flatMap(({ content }) => (content?.$case === "data" ? [content.value] : []));

/** Sends one message, and relays the task's stream to its end. */
export async function sendTask(client: Client, { parts, headers, signal, ...listener }: TaskCall): Promise<TaskResult> {
  const request = SendMessageRequest.fromJSON({ message: { messageId: randomUUID(), role: "ROLE_USER", parts } });
  const result: TaskResult = { state: undefined, data: [], note: "" };
  let hasText = false;
  for await (const { payload } of client.sendMessageStream(request, { signal, serviceParameters: headers })) {
    if (payload?.$case === "statusUpdate") {
      const { status } = payload.value;
      result.state = status?.state;
      result.note = textOf(status?.message?.parts);
      for (const data of dataOf(status?.message?.parts)) listener.onData(data);
    } else if (payload?.$case === "artifactUpdate") {
      const { artifact, append } = payload.value;
      const data = dataOf(artifact?.parts);
      result.data.push(...data);
      if (data.length) continue;
      if (hasText && !append) listener.onReset();
      const text = textOf(artifact?.parts);
      hasText = text !== "";
      if (hasText) listener.onText(text);
    }
  }
  return result;
}
