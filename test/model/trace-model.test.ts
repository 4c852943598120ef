import { FakeListChatModel } from "@langchain/core/utils/testing";
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { expect, test } from "vitest";
import { toModel } from "../../model/resolve-models.ts";
import { textEvents } from "../support/model-server.ts";
import { MESSAGES, serve } from "./serve.ts";

test("a span has the cached tokens, and a chat model's own provider", async () => {
  const exporter = new InMemorySpanExporter();
  new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
  const usage = { prompt_tokens: 11, completion_tokens: 2, prompt_tokens_details: { cached_tokens: 8 } };
  await (await serve([{ events: [...textEvents(["Yes."]), { usage }] }])).write();
  await toModel(new FakeListChatModel({ responses: ["Yes."] })).write({ caller: "legal", prompt: () => MESSAGES });
  expect(exporter.getFinishedSpans().map(({ attributes }) => attributes)).toMatchObject([
    { "gen_ai.provider.name": "openai", "gen_ai.usage.input_tokens": 11, "gen_ai.usage.cache_read.input_tokens": 8 },
    { "gen_ai.provider.name": "fake-list" },
  ]);
});
