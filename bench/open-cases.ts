// The peak memory of one `plenum serve` that holds 500 open cases, each with a reader, on a model that stalls.
//   npm run build && npx tsx bench/open-cases.ts     Linux only.
import { LIMITS } from "../contracts/limits.ts";
import { startModelServer } from "../test/support/model-server.ts";
import { startServer } from "./start-server.ts";

const CASES = 500;
const only = ["transport", "budget", "sightseeing", "packing"];
const request = "Plan a day from Shibuya to Asakusa for two adults: route, budget, sights and what to pack.";

const model = await startModelServer({ answer: () => "The evidence shows the way [e1]. ".repeat(10) });
const release = model.hold();
// With no cap on calls, every running case holds its prompts and connections at once.
const server = await startServer({ ...model.env, PLENUM_MAX_CONCURRENCY: "2000" });
const peak = () => `${server.peakMegabytes()} MiB`;

try {
  const streams = [];
  for (let number = 0; number < CASES; number++) {
    const { id } = JSON.parse(await server.call("/api/cases", { team: "travel", request, only }));
    streams.push((await fetch(`${server.url}/api/cases/${id}/events`)).text());
  }
  await model.until((requests) => requests.length >= Math.min(CASES, LIMITS.MAX_RUNNING_CASES) * only.length);
  console.log(`${CASES} cases open, ${model.requests.length} calls stalled: peak ${peak()}`);
  release();
  const ended = await Promise.all(streams);
  const done = ended.filter((events) => events.includes('"status":"done"'));
  console.log(`${done.length} done, after ${model.requests.length} calls: peak ${peak()}`);
  for (const error of new Set(ended.flatMap((events) => events.match(/"error":\{[^}]*/g) ?? []))) console.log(error);
} finally {
  await server.stop();
  await model.close();
}
