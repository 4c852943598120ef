import { LegacyJsonRpcTransportHandler } from "@a2a-js/sdk/compat/v0_3/server";
import type { ServerCallContext } from "@a2a-js/sdk/server";
import { isRecord, recordOf } from "../../model/find-json.ts";
import { requestHandler } from "./request-handler.ts";

type Json = Record<string, unknown>;
type Reply = { jsonrpc: string; result?: unknown };

const handler = new LegacyJsonRpcTransportHandler(requestHandler);

/**
 * FastA2A 1 and 2 use the methods of 0.3, but leave out `kind`, and expect each result under a key that names its kind.
 */
const RESULT_NAMES: Record<string, string> = { "status-update": "statusUpdate", "artifact-update": "artifactUpdate" };

/** Handles a JSON-RPC request of A2A 0.3. */
export async function handleOld(body: Json, context: ServerCallContext): Promise<Reply | AsyncGenerator<Reply, void>> {
  const params = recordOf(body.params);
  const message = recordOf(params.message);
  const parts = Array.isArray(message.parts) ? message.parts.map(recordOf) : [];
  const isFastA2a = parts.length > 0 && parts.every(({ kind, type }) => kind === undefined && type === undefined);
  // To the SDK, a configuration that leaves out `blocking` means not to wait. Python's servers do wait.
  const given = recordOf(params.configuration);
  const configuration = { ...given, blocking: given.blocking ?? true };
  const sent = { ...params, configuration, message: { ...message, parts: parts.map(withKind) } };

  function adapt(reply: Reply): Reply {
    if (!isRecord(reply.result)) return reply;
    const { kind, status } = reply.result;
    // The last event of a stream must be marked `final`. The SDK omits that when the task waits for input.
    const endsHere =
      kind === "status-update" && body.method === "message/stream" && recordOf(status).state === "input-required";
    const result = endsHere ? { ...reply.result, final: true } : reply.result;
    return {
      ...reply,
      result: isFastA2a ? { ...result, [RESULT_NAMES[String(kind)] ?? String(kind)]: result } : result,
    };
  }
  async function* adaptEach(replies: AsyncIterable<Reply>) {
    for await (const reply of replies) yield adapt(reply);
  }
  const answer = await handler.handle(parts.length ? { ...body, params: sent } : body, context);
  return Symbol.asyncIterator in answer ? adaptEach(answer) : adapt(answer);
}

function withKind(part: Json): Json {
  if ("raw" in part) return { kind: "file", file: { bytes: part.raw, name: part.filename, mimeType: part.mediaType } };
  return { kind: ["text", "data", "file"].find((key) => key in part), ...part };
}
