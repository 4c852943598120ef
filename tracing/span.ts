// Names follow OpenTelemetry's semantic conventions for generative AI, version 1.41.
import type { Attributes, Span } from "@opentelemetry/api";
import { toFailure } from "../contracts/errors.ts";
import type { Usage } from "../contracts/usage.ts";
import { activeApi } from "./active-api.ts";

/** The attribute that holds each operation's subject. */
const SUBJECTS = {
  invoke_workflow: "gen_ai.workflow.name",
  invoke_agent: "gen_ai.agent.name",
  chat: "gen_ai.request.model",
  execute_tool: "gen_ai.tool.name",
} as const;

interface SpanPlan {
  operation: keyof typeof SUBJECTS;
  subject: string;
  /** True if the operation calls a server. */
  isClient?: boolean;
  attributes?: Attributes;
}

/** A span under way. */
export interface OpenSpan {
  /** Makes it the parent of the spans that `run` starts. */
  within<Result>(run: () => Result): Result;
  set(attributes: Attributes): void;
  /** Keeps what people, models or tools wrote, but only where the operator has opted in. */
  setContent(attribute: string, content: () => unknown): void;
  /** Marks the span as failed. It takes only a code, since an error's message may quote anyone's text. */
  fail(code: string | undefined): void;
  end(): void;
}

/** Starts a span, or returns nothing while tracing is off. */
export function startSpan({ operation, subject, isClient, attributes }: SpanPlan): OpenSpan | undefined {
  const api = activeApi();
  if (!api) return undefined;
  const span: Span = api.trace.getTracer("plenum-agents").startSpan(`${operation} ${subject}`, {
    kind: isClient ? api.SpanKind.CLIENT : api.SpanKind.INTERNAL,
    attributes: { "gen_ai.operation.name": operation, [SUBJECTS[operation]]: subject, ...attributes },
  });
  const context = api.trace.setSpan(api.context.active(), span);
  return {
    within: (run) => api.context.with(context, run),
    set: (more) => span.setAttributes(more),
    setContent(attribute, content) {
      if (
        /^(true|span_only|span_and_event)$/i.test(process.env.OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT ?? "")
      )
        span.setAttribute(attribute, JSON.stringify(content()));
    },
    fail(code) {
      if (code) span.setAttribute("error.type", code).setStatus({ code: api.SpanStatusCode.ERROR });
    },
    end: () => span.end(),
  };
}

/** Runs inside a new span, which fails if `run` throws. */
export async function inSpan<Result>(
  plan: SpanPlan & { signal?: AbortSignal },
  run: (span?: OpenSpan) => Promise<Result>,
): Promise<Result> {
  const span = startSpan(plan);
  if (!span) return run();
  try {
    return await span.within(() => run(span));
  } catch (error) {
    span.fail(codeOf(error, plan.signal));
    throw error;
  } finally {
    span.end();
  }
}

export const codeOf = (error: unknown, signal?: AbortSignal) => (signal?.aborted ? "canceled" : toFailure(error).code);

export const usageAttributes = ({ inputTokens, outputTokens, cachedTokens }: Usage): Attributes => ({
  "gen_ai.usage.input_tokens": inputTokens,
  "gen_ai.usage.output_tokens": outputTokens,
  ...(cachedTokens !== undefined && { "gen_ai.usage.cache_read.input_tokens": cachedTokens }),
});

export function serverAttributes(url: string): Attributes {
  const { hostname, port, protocol } = new URL(url);
  return { "server.address": hostname, "server.port": Number(port || (protocol === "https:" ? 443 : 80)) };
}
