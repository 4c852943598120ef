import { EventSourceParserStream } from "eventsource-parser/stream";
import { applyCaseEvent } from "../../contracts/apply-event.ts";
import type { Case } from "../../contracts/case.ts";
import { callApi, hasCode, pause } from "./call-api.ts";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
/**
 * The server sends a heartbeat every 2 s. A stream that is silent for this long is dead, as after a laptop's sleep or a
 * change of network.
 */
const SILENCE_MS = 20_000;

/** A case, and the id of the last event that it holds. */
export interface Position {
  current: Case;
  lastEventId: string;
}

interface Follower {
  onChange(position: Position): void;
  /** Called with each error, and with null once the stream is open again. */
  onTrouble(error: unknown): void;
  signal: AbortSignal;
}

/** Gives a function that reads the next event, until the stream ends. */
async function openEvents(id: string, lastEventId: string, signal: AbortSignal) {
  const silence = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), SILENCE_MS);
  };
  heard();
  const { body } = await callApi(["cases", id, "events"], {
    query: { follow: "true" },
    headers: { "Last-Event-ID": lastEventId },
    signal: AbortSignal.any([signal, silence.signal]),
  });
  const parser = new EventSourceParserStream({ onComment: heard });
  const events = body?.pipeThrough(new TextDecoderStream()).pipeThrough(parser).getReader();
  return async () => {
    heard();
    return (await events?.read())?.value;
  };
}

/** Loads a case and applies its events, reconnecting after each break, until it is aborted or the case is gone. */
export async function followCase(id: string, from: Position | null, follower: Follower): Promise<void> {
  const { onChange, onTrouble, signal } = follower;
  let position = from;
  for (let wait = FIRST_PAUSE_MS; !signal.aborted; wait = Math.min(wait * 2, LONGEST_PAUSE_MS)) {
    try {
      if (!position) {
        const response = await callApi(["cases", id], { signal });
        position = { current: await response.json(), lastEventId: response.headers.get("Last-Event-ID") ?? "" };
        onChange(position);
      }
      const next = await openEvents(id, position.lastEventId, signal);
      onTrouble(null);
      for (let event = await next(); event; event = await next()) {
        const current = applyCaseEvent(position.current, JSON.parse(event.data));
        position = { current, lastEventId: event.id ?? position.lastEventId };
        onChange(position);
        wait = FIRST_PAUSE_MS;
      }
    } catch (error) {
      if (signal.aborted) return;
      onTrouble(error);
      if (hasCode(error, "not_found")) return;
    }
    await pause(wait);
  }
}
