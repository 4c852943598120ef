import { addAbortListener } from "node:events";
import type { ServerContext } from "@modelcontextprotocol/server";
import type { Cases, Started } from "../../cases/cases.ts";
import { latestTurn } from "../../cases/change-case.ts";
import { applyCaseEvent } from "../../contracts/apply-event.ts";
import type { ReadOptions } from "../../documents/read-document.ts";
import { readingLine, stepLine } from "../show-progress.ts";

/** A client's timeout starts anew with each notice, and one model call can outlast it. */
const HEARTBEAT_MS = 5000;

/** Starts a turn and follows it to its end, with each step as MCP progress. If the client cancels the call, so is the case. */
export async function relayTurn(
  cases: Cases,
  start: (reading: ReadOptions) => Promise<Started>,
  { signal, notify: sendNotification, _meta }: ServerContext["mcpReq"],
) {
  let [progress, message] = [0, "started"];
  const progressToken = _meta?.progressToken;
  const notify = (line = message) => {
    message = line;
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message };
    sendNotification({ method: "notifications/progress", params }).catch(() => {});
  };
  const heartbeat = setInterval(notify, HEARTBEAT_MS);
  let listener: Disposable | undefined;
  try {
    const started = await start({ signal, onProgress: (reading) => notify(readingLine(reading)) });
    // The events start before the turn does.
    let current = { ...started.case, turns: started.case.turns.slice(0, started.turn) };
    // The turn may have ended first.
    listener = addAbortListener(signal, () => void cases.cancel(current.id).catch(() => {}));
    for await (const { event } of cases.follow(current.id, { after: started.after })) {
      current = applyCaseEvent(current, event);
      const line = stepLine(latestTurn(current), event);
      if (line) notify(line);
    }
    return { current, turn: current.turns[started.turn] ?? latestTurn(current) };
  } finally {
    clearInterval(heartbeat);
    listener?.[Symbol.dispose]();
  }
}
