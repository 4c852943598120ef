import { createRequire } from "node:module";
import type * as Api from "@opentelemetry/api";
import type * as Otlp from "@opentelemetry/exporter-trace-otlp-proto";
import type * as Resources from "@opentelemetry/resources";
import type * as Sdk from "@opentelemetry/sdk-trace-node";

// The SDK is loaded synchronously, so that the first span is not lost.
const require = createRequire(import.meta.url);

/** Where every copy of the OpenTelemetry API keeps what was registered with it. */
const REGISTRY = Symbol.for("opentelemetry.js.api.1");

const hasProvider = () => Reflect.get(globalThis, REGISTRY)?.trace !== undefined;

let settingsRead = false;
let api: typeof Api | undefined;

/**
 * The OpenTelemetry API, if the program has registered a tracer provider or the `OTEL_*` variables ask for one.
 * Otherwise nothing of OpenTelemetry is loaded.
 */
export function activeApi(): typeof Api | undefined {
  if (!settingsRead && !hasProvider()) startSdk(process.env);
  settingsRead = true;
  if (!hasProvider()) return undefined;
  api ??= require("@opentelemetry/api");
  return api;
}

const EXPORTERS = new Map<string, () => typeof Otlp>([
  ["http/protobuf", () => require("@opentelemetry/exporter-trace-otlp-proto")],
  ["http/json", () => require("@opentelemetry/exporter-trace-otlp-http")],
]);

/** A fault of tracing never fails a turn. */
const warn = (problem: string) => console.error(`plenum: tracing: ${problem}`);

/** Registers a provider that exports over OTLP, if the standard variables ask for it. The SDK reads the rest of them. */
function startSdk(env: NodeJS.ProcessEnv): void {
  const setting = (name: string) => env[`OTEL_${name}`]?.trim() || undefined;
  const otlp = (name: string) => setting(`EXPORTER_OTLP_TRACES_${name}`) ?? setting(`EXPORTER_OTLP_${name}`);
  const endpoint = otlp("ENDPOINT");
  const exporter = setting("TRACES_EXPORTER")?.toLowerCase() ?? (endpoint ? "otlp" : "none");
  if (exporter === "none" || setting("SDK_DISABLED")?.toLowerCase() === "true") return;

  const protocol = otlp("PROTOCOL") ?? "http/protobuf";
  const load = EXPORTERS.get(protocol);
  if (!exporter.split(/\s*,\s*/).includes("otlp")) warn(`OTEL_TRACES_EXPORTER is "${exporter}". Use otlp or none.`);
  else if (!load)
    warn(`the protocol is "${protocol}". Use ${[...EXPORTERS.keys()].join(" or ")}, usually on port 4318.`);
  // The exporter would fall back to localhost, an address that nobody gave.
  else if (endpoint && !(/^https?:\/\//i.test(endpoint) && URL.canParse(endpoint)))
    warn("the OTLP endpoint is not an address. Give one such as http://localhost:4318.");
  else register(new (load().OTLPTraceExporter)());
}

function register(exporter: Sdk.SpanExporter): void {
  const { BatchSpanProcessor, NodeTracerProvider }: typeof Sdk = require("@opentelemetry/sdk-trace-node");
  const resources: typeof Resources = require("@opentelemetry/resources");
  const provider = new NodeTracerProvider({
    resource: resources
      .defaultResource()
      .merge(resources.resourceFromAttributes({ "service.name": "plenum" }))
      .merge(resources.detectResources({ detectors: [resources.envDetector] })),
    spanProcessors: [new BatchSpanProcessor(warningOfLoss(exporter))],
  });
  provider.register();
  process.on("beforeExit", () => provider.forceFlush().catch(() => {}));
}

/** The SDK drops spans silently when an export fails. This wrapper warns once for each outage. */
function warningOfLoss(exporter: Sdk.SpanExporter): Sdk.SpanExporter {
  let failing = false;
  return {
    shutdown: () => exporter.shutdown(),
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        const { error } = result;
        if (error && !failing) warn(`spans were lost (${error.message || error.name}). Check the OTLP endpoint.`);
        failing = error !== undefined;
        done(result);
      }),
  };
}
