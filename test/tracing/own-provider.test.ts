import { MemorySaver } from "@langchain/langgraph";
import { context, propagation, trace } from "@opentelemetry/api";
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { expect, onTestFinished, test } from "vitest";
import { teamGraph } from "../../index.ts";
import { reviewModel, smallTeam } from "../support/small-team.ts";

test("a program's own provider gets each run of a graph under the program's span", async () => {
  const exporter = new InMemorySpanExporter();
  new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
  onTestFinished(() => {
    for (const api of [trace, context, propagation]) api.disable();
  });
  const team = await smallTeam(["a", "b"], { review: true });
  const graph = await teamGraph(team, { models: reviewModel(team), checkpointer: new MemorySaver() });

  for (const index of [0, 1]) {
    exporter.reset();
    const mine = await trace.getTracer("mine").startActiveSpan("request", async (span) => {
      await graph.invoke({ messages: [{ role: "user", content: "Go?" }] }, { configurable: { thread_id: "1" } });
      return span.spanContext();
    });
    const spans = exporter.getFinishedSpans();
    const childrenOf = ({ spanId }) => spans.filter(({ parentSpanContext }) => parentSpanContext?.spanId === spanId);
    const turns = childrenOf(mine);
    expect(turns).toMatchObject([{ attributes: { "plenum.turn": index, "plenum.review.outcome": "agreed" } }]);
    const kinds = childrenOf(turns[0].spanContext()).map(({ attributes }) => attributes["plenum.task.kind"]);
    expect(kinds).toEqual(["draft", "draft", "critique", "critique"]);
  }
});
