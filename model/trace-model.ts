import { addUsage, NO_USAGE } from "../contracts/usage.ts";
import { inSpan, serverAttributes, usageAttributes } from "../tracing/span.ts";
import type { Message, Model, ModelRequest, Reply } from "./model.ts";

/** Gives each call one `chat` span, which covers its wait for a slot and its retries. */
export function traceModel(provider: string, model: Model): Model {
  const server = model.endpoint.startsWith("http") ? serverAttributes(model.endpoint) : {};

  function trace<Request extends ModelRequest, Result>(
    request: Request,
    type: "text" | "json",
    call: (request: Request) => Promise<Result>,
    replyOf: (result: Result) => Pick<Reply, "content" | "calls" | "truncated">,
  ): Promise<Result> {
    const attributes = {
      ...server,
      "gen_ai.provider.name": provider,
      "gen_ai.request.max_tokens": request.maxTokens ?? model.maxOutputTokens,
      "gen_ai.request.stream": true,
      "gen_ai.output.type": type,
      "plenum.caller": request.caller,
    };
    const { signal } = request;
    return inSpan({ operation: "chat", subject: model.name, isClient: true, attributes, signal }, async (span) => {
      if (!span) return call(request);
      let usage = NO_USAGE;
      const watched: Partial<ModelRequest> = {
        prompt(room) {
          const messages = request.prompt(room);
          span.setContent("gen_ai.input.messages", () => messages.map(conventional));
          return messages;
        },
        onUsage(more) {
          usage = addUsage(usage, more);
          span.set({ ...usageAttributes(usage), "plenum.requests": usage.calls });
          request.onUsage?.(more);
        },
      };
      const result = await call({ ...request, ...watched });
      const { truncated, ...reply } = replyOf(result);
      const reason = truncated ? "length" : reply.calls.length ? "tool_call" : "stop";
      span.set({ "gen_ai.response.finish_reasons": [reason] });
      span.setContent("gen_ai.output.messages", () => [
        { ...conventional({ ...reply, role: "assistant" }), finish_reason: reason },
      ]);
      return result;
    });
  }

  const asReply = (value: unknown) => ({ content: JSON.stringify(value), calls: [], truncated: false });
  return {
    ...model,
    get parameters() {
      return model.parameters;
    },
    write: (request) => trace(request, "text", model.write, (reply) => reply),
    choose: (request) => trace(request, "json", model.choose, asReply),
  };
}

/** A message in the form that the GenAI conventions give. */
function conventional(message: Message) {
  const { role, content } = message;
  if (role === "tool") return { role, parts: [{ type: "tool_call_response", id: message.callId, response: content }] };
  const calls = (role === "assistant" && message.calls) || [];
  const text = content ? [{ type: "text", content }] : [];
  return {
    role,
    parts: [...text, ...calls.map(({ id, name, args }) => ({ type: "tool_call", id, name, arguments: args }))],
  };
}
