import { createRequire } from "node:module";
import type * as Api from "@opentelemetry/api";
import { startSdk } from "./start-sdk.ts";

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
  api ??= createRequire(import.meta.url)("@opentelemetry/api");
  return api;
}
