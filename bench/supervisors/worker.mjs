// Hosts one contender, or the client of its server, in its own process.
// Its module exports create(options), which returns a function run(request, emit) that gives the answer.
// When `emit` is given, run must also pass it each piece of the answer as it arrives.
import { randomUUID } from "node:crypto";
import { IS_REAL_MODEL, now, SCENARIOS } from "./lib/job.mjs";

const { module, options } = JSON.parse(process.argv[2]);
const run = await (await import(module)).create(options);
// Text counts as the answer only once it matches this, so that a heading cannot pass for the first text.
const answerStart = new RegExp(options.answerStart ?? "\\S");

async function oneCase({ scenario, stream = true }) {
  // The reference makes each request new, and shows the simulator where the user's own words are.
  const request = `(${randomUUID().slice(0, 8)}) ${SCENARIOS[scenario].request}`;
  let firstToken;
  let streamed = "";
  const emit = (text) => {
    streamed += text;
    if (!firstToken && answerStart.test(streamed)) firstToken = now();
  };
  const start = now();
  const answer = await run(request, stream ? emit : undefined);
  const end = now();
  // A real model also streams words beside its tool calls, which are no part of the answer.
  const strayChars = streamed.length - answer?.length;
  if (!answer || (stream && (IS_REAL_MODEL ? strayChars < 0 : strayChars !== 0)))
    throw new Error(`streamed ${streamed.length} characters of ${answer?.length}`);
  return { start, firstToken, end, answer };
}

async function manyCases({ count, concurrency, ...spec }) {
  const start = now();
  let started = 0;
  const lane = async () => {
    while (started++ < count) await oneCase(spec);
  };
  await Promise.all(Array.from({ length: concurrency }, lane));
  return { ms: now() - start };
}

process.on("message", (message) => {
  if (!message.scenario) return;
  (message.count ? manyCases : oneCase)(message).then(
    (result) => process.send(result),
    (error) => process.send({ error: error.stack }),
  );
});
process.send("ready");
