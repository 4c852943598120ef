import type { Response } from "express";
import type { Case, Turn } from "../contracts/case.ts";

/** From one follow-up to the next, a case's earlier turns are the same objects. */
const jsonOfTurn = new WeakMap<Turn, Buffer>();

/** Sends a case as JSON, and writes out only the turns that it has not sent before. A long case runs to megabytes. */
export function sendCase(response: Response, { turns, ...info }: Case): void {
  const listed = turns.flatMap((turn, index) => {
    const json = jsonOfTurn.get(turn) ?? Buffer.from(JSON.stringify(turn));
    jsonOfTurn.set(turn, json);
    return index ? [",", json] : [json];
  });
  const pieces = [`${JSON.stringify(info).slice(0, -1)},"turns":[`, ...listed, "]}"];
  const length = pieces.reduce((sum, piece) => sum + Buffer.byteLength(piece), 0);
  response.type("json").set("Content-Length", String(length));
  for (const piece of pieces) response.write(piece);
  response.end();
}
