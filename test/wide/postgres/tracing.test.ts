import { trace } from "@opentelemetry/api";
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { afterAll, expect, test } from "vitest";
import { startPostgres } from "../../support/postgres-server.ts";
import { databases, eventually, testCases } from "../../support/test-cases.ts";

const postgres = await startPostgres();
afterAll(() => postgres.close());
databases.fresh = async () => ({ databaseUrl: await postgres.createDatabase() });

test("each caller's trace goes through the queue to the replica that runs its case", async () => {
  const exporter = new InMemorySpanExporter();
  new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
  const { start, startStuck, open, cases } = await testCases({ adopt: true, maxRunning: 1 });
  // This fills the first replica, so the second runs the rest.
  await startStuck();
  await open({ maxRunning: 2 });

  const traced = () =>
    trace.getTracer("caller").startActiveSpan("request", async (span) => [await start(), span.spanContext().spanId]);
  const expected = [...(await Promise.all([traced(), traced(), traced()])), [await start(), undefined]];
  for (const [id] of expected) expect((await cases.settled(id)).status).toBe("done");
  const parents = () =>
    exporter
      .getFinishedSpans()
      .filter(({ name }) => name === "invoke_workflow panel")
      .map(({ attributes, parentSpanContext }) => [attributes["gen_ai.conversation.id"], parentSpanContext?.spanId]);
  await eventually(() => expect(parents().sort()).toEqual(expected.sort()));
});
