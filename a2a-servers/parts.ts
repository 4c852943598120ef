import { type Part, TaskState, taskStateToJSON } from "@a2a-js/sdk";

/**
 * The JSON form of a part. Build the SDK's objects from it with `fromJSON`, since a plain `{ text }` would be sent as
 * `{}`.
 */
export type PartJson = { text: string; mediaType?: string } | { data: unknown };

export const textsOf = (parts: Part[] = []): string[] =>
  parts.flatMap(({ content }) => (content?.$case === "text" ? [content.value] : []));

export const dataOf = (parts: Part[] = []): unknown[] =>
  parts.flatMap(({ content }) => (content?.$case === "data" ? [content.value] : []));

export type State =
  | "SUBMITTED"
  | "WORKING"
  | "INPUT_REQUIRED"
  | "AUTH_REQUIRED"
  | "COMPLETED"
  | "FAILED"
  | "CANCELED"
  | "REJECTED"
  | "UNSPECIFIED";

export const stateOf = (status: { state: TaskState } | undefined) =>
  taskStateToJSON(status?.state ?? TaskState.TASK_STATE_UNSPECIFIED).replace("TASK_STATE_", "") as State;

/** A final task takes no more messages. */
export const isFinal = (state: State) => ["COMPLETED", "FAILED", "CANCELED", "REJECTED"].includes(state);

/** A task is at rest when nothing more will happen until the caller acts. */
export const isAtRest = (state: State) => isFinal(state) || state === "INPUT_REQUIRED" || state === "AUTH_REQUIRED";

/** A file that an agent sent. It has no bytes where the agent gave only its address. */
export interface SentFile {
  name: string;
  mediaType: string;
  bytes?: Uint8Array;
}

export const filesOf = (parts: Part[]): SentFile[] =>
  parts.flatMap(({ content, filename: name, mediaType }): SentFile[] => {
    if (content?.$case === "raw") return [{ name, mediaType, bytes: content.value }];
    // An address's query may hold a signature.
    return content?.$case === "url"
      ? [{ name: name || content.value.replace(/[?#].*|(?<=\/\/)[^/]*@/gs, "").slice(0, 200), mediaType }]
      : [];
  });
