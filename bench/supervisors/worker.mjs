// Hosts one contender, or the client of its server, in its own process.
// The module exports create(options), which returns run(request, emit?) -> the answer.
// It streams when given emit(text, section?).
import { randomUUID } from "node:crypto";
import { now, SCENARIOS } from "./lib/job.mjs";

const { module, options } = JSON.parse(process.argv[2]);
const run = await (await import(module)).create(options);

async function oneCase({ scenario, stream = true }) {
  // The reference makes each request new, and shows the simulator where the user's own words are.
  const request = `(${randomUUID().slice(0, 8)}) ${SCENARIOS[scenario].request}`;
  let firstToken;
  let streamedChars = 0;
  const emit = (text) => {
    if (text) firstToken ??= now();
    streamedChars += text.length;
  };
  const start = now();
  const answer = await run(request, stream ? emit : undefined);
  const end = now();
  // A real model also streams words beside its tool calls, which are no part of the answer.
  const strayChars = streamedChars - answer?.length;
  if (!answer || (stream && (process.env.BENCH_MODEL_NAME ? strayChars < 0 : strayChars !== 0)))
    throw new Error(`streamed ${streamedChars} characters of ${answer?.length}`);
  return { start, firstToken, end, answerChars: answer.length };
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
