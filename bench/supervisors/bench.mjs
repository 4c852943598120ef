// Runs the contenders in rotation, saves every sample under results/, and prints the tables.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { SCENARIOS, SIM_URL } from "./lib/job.mjs";
import { start } from "./lib/processes.mjs";
import { startContender } from "./lib/start-contender.mjs";
import { tables } from "./lib/tables.mjs";

const text = (value) => ({ type: "string", default: value });
const { values: flags } = parseArgs({
  options: {
    parts: text("latency,load,cold"),
    add: { type: "string", multiple: true, default: [] },
    only: text(""),
    reference: text("langchain-agent"),
    scenarios: text(Object.keys(SCENARIOS).join()),
    profiles: text("hosted,local"),
    rounds: text("3"),
    scale: text("0.05"),
    cases: text("64"),
    rules: text("{}"),
    timing: text("{}"),
    out: text("latest"),
  },
});
const here = (file) => new URL(file, import.meta.url);
const scenarios = flags.scenarios.split(",");
const scale = Number(flags.scale);
const rules = JSON.parse(flags.rules);
const groups = await Promise.all(
  [here("peers/index.mjs"), here("peers/plenum.mjs"), ...flags.add.map((file) => pathToFileURL(file))].map(
    (url) => import(url),
  ),
);
const everyone = groups
  .flatMap((group) => group.contenders)
  .filter(({ name, onRequest }) => (flags.only ? flags.only.split(",").includes(name) : !onRequest));
const mainField = everyone.filter((contender) => !contender.latencyOnly);

const sum = (items, key) => items.reduce((total, item) => total + item[key], 0);
const resetSim = async (body) =>
  (await fetch(`${SIM_URL}/reset`, { method: "POST", body: JSON.stringify({ rules, ...body }) })).json();
const simLog = async () => (await fetch(`${SIM_URL}/log`)).json();

/** Yields every contender once for each round and setting. Each round starts with a different contender. */
function* rotation(field, settings, rounds = Number(flags.rounds)) {
  for (let round = 0; round < rounds; round++) {
    for (const setting of settings) {
      for (const index of field.keys()) yield { ...setting, contender: field[(index + round) % field.length] };
    }
  }
}

async function withWarmWorkers(field, warmUp, measure) {
  const workers = new Map();
  await resetSim({ profile: "instant" });
  for (const contender of field) {
    workers.set(contender, await startContender(contender));
    for (const spec of warmUp) await workers.get(contender).ask({ scenario: "full_trip_plan", ...spec });
  }
  await measure(workers);
  for (const worker of workers.values()) await worker.stop();
}

/** The real-time seconds from `from` to `to`. Only model calls were sped up, so only their time is scaled back. */
function unscale(calls, from, to) {
  let busy = 0;
  let reached = from;
  for (const call of calls) {
    const end = Math.min(call.end, to);
    busy += Math.max(0, end - Math.max(call.start, reached));
    reached = Math.max(reached, end);
  }
  return { seconds: (busy / scale + (to - from - busy)) / 1000, idleMs: to - from - busy };
}

/** The longest run of calls in which each was sent after the one before had ended. */
function longestChain(calls) {
  const depths = [];
  for (const call of calls)
    depths.push(1 + Math.max(0, ...depths.filter((_, earlier) => calls[earlier].end <= call.start)));
  return Math.max(...depths);
}

function checkWork({ name, skipsMerge }, scenario, calls) {
  const topics = (kind) =>
    calls
      .filter((call) => call.kind === kind)
      .flatMap((call) => call.topics)
      .sort();
  const expected = SCENARIOS[scenario].expected.toSorted();
  assert.deepEqual(topics("answer"), expected, `${name} asked the wrong specialists`);
  assert.deepEqual(topics("merge"), skipsMerge ? [] : expected, `${name} did not merge every answer`);
  assert.ok(
    calls.every((call) => call.finish !== "length"),
    `${name} had a reply cut off by its token limit`,
  );
}

const PARTS = {
  latency(record) {
    const settings = flags.profiles
      .split(",")
      .flatMap((profile) => scenarios.map((scenario) => ({ profile, scenario })));
    const timing = JSON.parse(flags.timing);
    return withWarmWorkers(everyone, [{ count: 4, concurrency: 1 }], async (workers) => {
      for (const { contender, profile, scenario } of rotation(everyone, settings)) {
        const worker = workers.get(contender);
        if (profile === "local") {
          await resetSim({ profile, timing, scale: 0 }); // an earlier request leaves its constant prefixes in the cache
          await worker.ask({ scenario });
        }
        await resetSim({ profile, timing, scale, keepCache: true });
        const run = await worker.ask({ scenario });
        const calls = await simLog();
        checkWork(contender, scenario, calls);
        const firstText = Math.min(...calls.filter((call) => call.topics).map((call) => call.firstToken));
        assert.ok(
          run.firstToken >= firstText,
          `${contender.name} showed text before the model wrote any: emit answer text only`,
        );
        const { seconds, idleMs } = unscale(calls, run.start, run.end);
        record({
          name: contender.name,
          profile,
          scenario,
          idleMs,
          wall: seconds,
          firstToken: unscale(calls, run.start, run.firstToken).seconds,
          calls: calls.length,
          serial: longestChain(calls),
          promptTokens: sum(calls, "promptTokens"),
          cachedTokens: sum(calls, "cachedTokens"),
          outputTokens: sum(calls, "outputTokens"),
          answerTokens: run.answer.length / 4,
        });
      }
    });
  },

  load(record) {
    const count = Number(flags.cases);
    const settings = [
      ...scenarios.map((scenario) => ({ scenario, stream: true })),
      { scenario: scenarios.at(-1), stream: false },
    ];
    const warmUp = [true, false].map((stream) => ({ count: 32, concurrency: 32, stream }));
    return withWarmWorkers(mainField, warmUp, async (workers) => {
      for (const { contender, scenario, stream } of rotation(mainField, settings)) {
        const worker = workers.get(contender);
        const usage = () => Promise.all([worker, ...services].map((process) => process.usage()));
        await resetSim({ profile: "instant" });
        const [before, ...childrenBefore] = await usage();
        const { ms } = await worker.ask({ scenario, stream, count, concurrency: 32 });
        const [after, ...childrenAfter] = await usage();
        const answers = (await simLog()).filter((call) => call.kind === "answer");
        assert.equal(
          answers.length,
          count * SCENARIOS[scenario].expected.length,
          `${contender.name} skipped work under load`,
        );
        record({
          name: contender.name,
          scenario,
          stream,
          casesPerSecond: (1000 * count) / ms,
          cpuMs: (after.cpuMs - before.cpuMs) / count,
          childrenCpuMs: (sum(childrenAfter, "cpuMs") - sum(childrenBefore, "cpuMs")) / count,
          peakRssMb: after.peakRssMb,
        });
      }
    });
  },

  async cold(record) {
    await resetSim({ profile: "instant" });
    for (const { contender } of rotation(mainField, [{}], Number(flags.rounds) + 2)) {
      const worker = await startContender(contender);
      const run = await worker.ask({ scenario: "full_trip_plan" });
      const { rssMb } = await worker.usage();
      record({
        name: contender.name,
        readyMs: worker.readyMs,
        firstAnswerMs: worker.readyMs + run.end - run.start,
        rssMb,
      });
      await worker.stop();
    }
  },
};

for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1)); // so that servers are stopped
const sim = await start(here("model-sim.mjs"));
const services = await Promise.all(groups.flatMap((group) => group.services ?? []).map((url) => start(url)));
const results = {
  node: process.version,
  cores: availableParallelism(),
  flags,
  names: everyone.map(({ name }) => name),
};
mkdirSync(here("results"), { recursive: true });
for (const part of flags.parts.split(",")) {
  console.error(`running ${part}`);
  results[part] = [];
  await PARTS[part]((sample) => results[part].push({ ...sample, machineLoad: loadavg()[0] }));
  writeFileSync(here(`results/${flags.out}.json`), JSON.stringify(results));
}
await Promise.all([sim, ...services].map((process) => process.stop()));
const markdown = tables(results);
writeFileSync(here(`results/${flags.out}.md`), markdown);
console.log(markdown);
