import { randomUUID } from "node:crypto";
import { StreamResponse } from "@a2a-js/sdk";
import type { PartJson, State } from "../parts.ts";

export const ANSWER_ARTIFACT = "answer";

/** Every event repeats both ids, or Microsoft's Agent Framework fails. */
export interface TaskIds {
  taskId: string;
  contextId: string;
}

export function statusJson(ids: TaskIds, state: State, parts?: PartJson[], timestamp = new Date().toISOString()) {
  const message = parts && { ...ids, messageId: randomUUID(), role: "ROLE_AGENT", parts };
  return { state: `TASK_STATE_${state}`, timestamp, message };
}

export const statusEvent = (ids: TaskIds, state: State, parts?: PartJson[]): StreamResponse =>
  StreamResponse.fromJSON({ statusUpdate: { ...ids, status: statusJson(ids, state, parts) } });

/** A chunk without `append` replaces the artifact. */
export function artifactEvent(
  ids: TaskIds,
  name: string,
  parts: PartJson[],
  chunk: { append?: boolean; lastChunk: boolean } = { lastChunk: true },
): StreamResponse {
  return StreamResponse.fromJSON({ artifactUpdate: { ...ids, artifact: { artifactId: name, name, parts }, ...chunk } });
}
