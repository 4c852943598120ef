// Loaded first in every script the bench starts: no telemetry, loopback only, CPU use on request.
import { NO_TELEMETRY } from "./job.mjs";

Object.assign(process.env, NO_TELEMETRY);

const realFetch = globalThis.fetch;
globalThis.fetch = (input, init) => {
  const url = new URL(input.url ?? input);
  if (url.hostname === "127.0.0.1") return realFetch(input, init);
  console.error(`refused a request to ${url.origin}`);
  return Promise.reject(new Error(`loopback only: ${url.origin}`));
};

process.on("message", (message) => {
  if (message !== "usage") return;
  const { user, system } = process.cpuUsage();
  process.send({
    cpuMs: (user + system) / 1000,
    rssMb: process.memoryUsage.rss() / 2 ** 20,
    peakRssMb: process.resourceUsage().maxRSS / 1024,
  });
});
process.on("disconnect", () => process.exit());
