import { LegacyJsonRpcTransportHandler } from "@a2a-js/sdk/compat/v0_3/server";
import type { ServerCallContext } from "@a2a-js/sdk/server";
import { isRecord } from "../../model/find-json.ts";
import { requestHandler } from "./request-handler.ts";

type Json = Record<string, unknown>;
type Reply = { jsonrpc: string; result?: unknown };

const handler = new LegacyJsonRpcTransportHandler(requestHandler);
const recordAt = (value: unknown): Json => (isRecord(value) ? value : {});

/** FastA2A 1 and 2 call with 0.3's methods and words, but leave out `kind`, and want each result under its name. */
const RESULT_NAMES: Record<string, string> = { "status-update": "statusUpdate", "artifact-update": "artifactUpdate" };

/** JSON-RPC as A2A 0.3 has it. */
export async function handleOld(body: Json, context: ServerCallContext): Promise<Reply | AsyncGenerator<Reply, void>> {
  const params = recordAt(body.params);
  const message = recordAt(params.message);
  const parts = Array.isArray(message.parts) ? message.parts.map(recordAt) : [];
  const isFastA2a = parts.length > 0 && parts.every(({ kind, type }) => kind === undefined && type === undefined);
  // To the SDK, a configuration that leaves out `blocking` means not to wait. Python's servers do wait.
  const given = recordAt(params.configuration);
  const configuration = { ...given, blocking: given.blocking ?? true };
  const sent = { ...params, configuration, message: { ...message, parts: parts.map(withKind) } };

  function adapt(reply: Reply): Reply {
    if (!isRecord(reply.result)) return reply;
    const { kind, status } = reply.result;
    // A stream's last event says so, which the SDK leaves out where the task waits for input.
    const endsHere =
      kind === "status-update" && body.method === "message/stream" && recordAt(status).state === "input-required";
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
