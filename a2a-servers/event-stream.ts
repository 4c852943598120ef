import { once } from "node:events";
import type { ServerResponse } from "node:http";

/** Python's HTTP clients give up after 5 s of silence. */
export const HEARTBEAT_MS = 2000;

/** These keep compression middleware and nginx from holding a reply's pieces back. */
export const UNBUFFERED = { "Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no" };

/** Aborts if the caller hangs up before the response has ended. */
export function hangUpSignal(response: ServerResponse): AbortSignal {
  if (response.destroyed) return AbortSignal.abort();
  const controller = new AbortController();
  response.once("close", () => response.writableEnded || controller.abort());
  return controller.signal;
}

export const frameOf = (data: unknown, id?: number): string =>
  `${id === undefined ? "" : `id: ${id}\n`}data: ${JSON.stringify(data)}\n\n`;

/** Sends server-sent events, taking each frame only when the caller has room for it. */
export async function sendFrames(response: ServerResponse, frames: AsyncIterable<string>, hangUp: AbortSignal) {
  response.writeHead(200, { "Content-Type": "text/event-stream; charset=utf-8", ...UNBUFFERED });
  // What is written in one turn of the event loop leaves in one packet, which also saves the reader a read for each frame.
  let release: NodeJS.Immediate | undefined;
  const holdWrites = () => {
    if (release) return;
    response.cork();
    release = setImmediate(() => {
      release = undefined;
      if (!response.writableEnded) response.uncork();
    });
  };
  holdWrites();
  response.flushHeaders();
  const heartbeat = setInterval(() => response.writableNeedDrain || response.write(": \n\n"), HEARTBEAT_MS);
  try {
    for await (const frame of frames) {
      holdWrites();
      if (!response.write(frame)) await once(response, "drain", { signal: hangUp });
    }
    response.end();
  } catch (error) {
    if (!hangUp.aborted) throw error;
  } finally {
    clearInterval(heartbeat);
  }
}
