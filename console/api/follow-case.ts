import { EventSourceParserStream } from "eventsource-parser/stream";
import { applyCaseEvent } from "../../contracts/apply-event.ts";
import type { Case } from "../../contracts/case.ts";
import { callApi, hasCode } from "./call-api.ts";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;

/** A case, and the id of the last event that it holds. */
export interface Position {
  current: Case;
  lastEventId: string;
}

interface Follower {
  onChange(position: Position): void;
  /** Null once the stream is open again. */
  onTrouble(error: unknown): void;
  signal: AbortSignal;
}

/** Loads a case and applies its events, reconnecting after each break, until it is aborted or the case is gone. */
export async function followCase(id: string, from: Position | null, follower: Follower): Promise<void> {
  const { onChange, onTrouble, signal } = follower;
  let position = from;
  for (let pause = FIRST_PAUSE_MS; !signal.aborted; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      if (!position) {
        const response = await callApi(["cases", id], { signal });
        position = { current: await response.json(), lastEventId: response.headers.get("Last-Event-ID") ?? "" };
        onChange(position);
      }
      const headers = { "Last-Event-ID": position.lastEventId };
      const { body } = await callApi(["cases", id, "events"], { query: { follow: "true" }, headers, signal });
      onTrouble(null);
      const events = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
      for (let next = await events?.read(); next?.value; next = await events?.read()) {
        const current = applyCaseEvent(position.current, JSON.parse(next.value.data));
        position = { current, lastEventId: next.value.id ?? position.lastEventId };
        onChange(position);
        pause = FIRST_PAUSE_MS;
      }
    } catch (error) {
      if (signal.aborted) return;
      onTrouble(error);
      if (hasCode(error, "not_found")) return;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
