import { LegacyJsonRpcTransportHandler } from "@a2a-js/sdk/compat/v0_3/server";
import type { ServerCallContext } from "@a2a-js/sdk/server";
import { isRecord } from "../../model/find-json.ts";
import { requestHandler } from "./request-handler.ts";

const handler = new LegacyJsonRpcTransportHandler(requestHandler);

/** JSON-RPC as A2A 0.3 has it. */
export async function handleOld(body: Record<string, unknown>, context: ServerCallContext) {
  const { params } = body;
  // To the SDK, a configuration that leaves out `blocking` means not to wait. The 0.3 servers that callers know do wait.
  const waits = isRecord(params) && isRecord(params.configuration);
  const request = waits
    ? { ...body, params: { ...params, configuration: { blocking: true, ...(params.configuration as object) } } }
    : body;
  const answer = await handler.handle(request, context);
  return Symbol.asyncIterator in answer ? markFinal(answer, body.method === "message/stream") : answer;
}

/** A 0.3 stream's last event says so, which the SDK leaves out where the task waits for input. */
async function* markFinal(events: AsyncIterable<object>, endsAtRest: boolean): AsyncGenerator<object, void> {
  for await (const event of events) {
    const result = "result" in event && isRecord(event.result) ? event.result : {};
    const waits =
      result.kind === "status-update" && isRecord(result.status) && result.status.state === "input-required";
    yield waits && endsAtRest ? { ...event, result: { ...result, final: true } } : event;
  }
}
