import { A2A_VERSION_HEADER } from "@a2a-js/sdk";
import { toJsonRpcError, VersionNotSupportedError } from "@a2a-js/sdk/errors";
import { JsonRpcTransportHandler, ServerCallContext } from "@a2a-js/sdk/server";
import type { Request } from "express";
import { recordOf } from "../../model/find-json.ts";
import { frameOf, HEARTBEAT_MS, sendFrames, UNBUFFERED } from "../event-stream.ts";
import type { Call } from "./call.ts";
import { requestHandler } from "./request-handler.ts";

const INVALID_REQUEST = -32600;
const current = new JsonRpcTransportHandler(requestHandler);

/**
 * Answers a JSON-RPC request. The SDK's own Express handler is not used, because it logs the text of errors, ignores
 * back-pressure and sends no heartbeat.
 */
export async function answerJsonRpc(request: Request, call: Call): Promise<void> {
  const { response, signal } = call;
  const body = recordOf(request.body);
  const id = typeof body.id === "string" || typeof body.id === "number" ? body.id : null;
  // JSON may start with white space, which keeps a caller that waits for a whole answer from timing out.
  const heartbeat = setInterval(
    () => (response.headersSent ? response : response.type("json").set(UNBUFFERED)).write("\n"),
    HEARTBEAT_MS,
  );
  const reply = (json: unknown) =>
    void (response.headersSent ? response.end(JSON.stringify(json)) : response.json(json));
  try {
    if (body.jsonrpc !== "2.0" || typeof body.method !== "string") {
      const error = { code: INVALID_REQUEST, message: 'A request is an object with "jsonrpc": "2.0" and a method.' };
      return reply({ jsonrpc: "2.0", id, error });
    }
    const answer = await dispatch(body, request.get(A2A_VERSION_HEADER), new ServerCallContext({ user: call }));
    if (!(Symbol.asyncIterator in answer)) return reply(answer);
    clearInterval(heartbeat);
    const first = await answer.next();
    await sendFrames(response, framesOf(first.value, answer), signal);
  } catch (error) {
    reply({ jsonrpc: "2.0", id, error: toJsonRpcError(error) });
  } finally {
    clearInterval(heartbeat);
  }
}

/** With no header the protocol assumes 0.3, but no method has the same name in both versions. */
async function dispatch(body: Record<string, unknown>, version: string | undefined, context: ServerCallContext) {
  const [, asked] = /^(1\.0|0\.3)(\.\d+)?$/.exec(version || (String(body.method).includes("/") ? "0.3" : "1.0")) ?? [];
  if (!asked) throw new VersionNotSupportedError("That A2A-Version is not supported. Use 1.0 or 0.3.");
  if (asked === "0.3") return (await import("./old-json-rpc.ts")).handleOld(body, context);
  return current.handle({ params: {}, ...body }, context);
}

async function* framesOf(first: unknown, rest: AsyncIterable<unknown>): AsyncIterable<string> {
  yield frameOf(first);
  for await (const event of rest) yield frameOf(event);
}
