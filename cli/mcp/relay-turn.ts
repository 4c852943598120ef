import { addAbortListener } from "node:events";
import type { ServerContext } from "@modelcontextprotocol/server";
import type { Cases, Started } from "../../cases/cases.ts";
import { latestTurn } from "../../cases/change-case.ts";
import { applyCaseEvent } from "../../contracts/apply-event.ts";
import type { ReadOptions } from "../../documents/read-document.ts";
import { followAnswer } from "../../graphs/stream-answer.ts";
import { readingLine, stepLine } from "../show-progress.ts";

/** One model call can outlast a client's timeout. Each notice restarts that timeout, so the last one is repeated. */
const HEARTBEAT_MS = 5000;

/**
 * Starts a turn and follows it to its end. Each step, and the answer as it is written, goes to the client as progress.
 * If the client cancels the call, the case is canceled too.
 */
export async function relayTurn(
  cases: Cases,
  start: (reading: ReadOptions) => Promise<Started>,
  { signal, notify: sendNotification, _meta }: ServerContext["mcpReq"],
) {
  let [progress, message] = [0, "started"];
  const progressToken = _meta?.progressToken;
  const notify = (line = message, more = {}) => {
    message = line;
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message, ...more };
    sendNotification({ method: "notifications/progress", params }).catch(() => {});
  };
  const heartbeat = setInterval(notify, HEARTBEAT_MS);
  let listener: Disposable | undefined;
  try {
    const started = await start({ signal, onProgress: (reading) => notify(readingLine(reading)) });
    // The events begin with `turn.started`, which adds the turn again.
    let current = { ...started.case, turns: started.case.turns.slice(0, started.turn) };
    // Canceling fails if the turn has just ended, which does no harm.
    listener = addAbortListener(signal, () => void cases.cancel(current.id).catch(() => {}));
    const nextPiece = followAnswer();
    let lastLine = "";
    for await (const { event } of cases.follow(current.id, { after: started.after })) {
      current = applyCaseEvent(current, event);
      const turn = latestTurn(current);
      const line = stepLine(turn, event);
      if (line) notify(line);
      const piece = nextPiece(turn, event);
      if (!piece) continue;
      // A client shows one message at a time, so each starts at the beginning of a line. A program can join the pieces.
      const { text, withdrawal } = piece;
      const lines = withdrawal || text.startsWith("\n") ? text : lastLine + text;
      lastLine = lines.slice(lines.lastIndexOf("\n") + 1);
      notify(lines.trim(), { _meta: { "plenum/answer": { text, replaces: withdrawal !== "" } } });
    }
    return { current, turn: current.turns[started.turn] ?? latestTurn(current) };
  } finally {
    clearInterval(heartbeat);
    listener?.[Symbol.dispose]();
  }
}
