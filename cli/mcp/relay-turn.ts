import { addAbortListener } from "node:events";
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type { ServerNotification, ServerRequest } from "@modelcontextprotocol/sdk/types.js";
import type { Cases, Started } from "../../cases/cases.ts";
import { latestTurn } from "../../cases/change-case.ts";
import { applyCaseEvent } from "../../contracts/apply-event.ts";
import { stepLine } from "../show-progress.ts";

/** A client's timeout starts anew with each notice, and one model call can outlast it. */
const HEARTBEAT_MS = 5000;

export type Call = RequestHandlerExtra<ServerRequest, ServerNotification>;

/** Follows a turn to its end, with each step as MCP progress. If the client cancels the call, so is the case. */
export async function relayTurn(cases: Cases, started: Started, { signal, sendNotification, _meta }: Call) {
  // The events start before the turn does.
  let current = { ...started.case, turns: started.case.turns.slice(0, started.turn) };
  let [progress, message] = [0, "started"];
  const progressToken = _meta?.progressToken;
  const notify = () => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message };
    sendNotification({ method: "notifications/progress", params }).catch(() => {});
  };
  const heartbeat = setInterval(notify, HEARTBEAT_MS);
  // The turn may have ended first.
  const listener = addAbortListener(signal, () => void cases.cancel(current.id).catch(() => {}));
  try {
    for await (const { event } of cases.follow(current.id, { after: started.after })) {
      current = applyCaseEvent(current, event);
      const line = stepLine(latestTurn(current), event);
      if (!line) continue;
      message = line;
      notify();
    }
    return { current, turn: current.turns[started.turn] ?? latestTurn(current) };
  } finally {
    clearInterval(heartbeat);
    listener[Symbol.dispose]();
  }
}
