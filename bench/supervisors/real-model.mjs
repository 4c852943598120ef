// Times Plenum and the named peers on a real model server, and saves each answer for a reader to judge. A real model
// may not do the whole job, so a proxy also counts the calls that each contender makes and the tokens that they use.
//   node real-model.mjs BASE_URL MODEL [PEER,PEER] [ROUNDS]
import { once } from "node:events";
import { appendFileSync, mkdirSync } from "node:fs";
import { createServer, request as httpRequest } from "node:http";

const [baseUrl, name, peers = "openai-agents", rounds = "1"] = process.argv.slice(2);

/**
 * Every contender gets Plenum's cap on an answer, and no tools after a tool's result. A small model otherwise calls them
 * again and again, and the peers never finish.
 */
function restrain({ tools, tool_choice, parallel_tool_calls, ...body }) {
  const offer = body.messages.some(({ role }) => role === "tool") ? {} : { tools, tool_choice, parallel_tool_calls };
  return { max_tokens: 600, ...body, ...offer, stream_options: { include_usage: true } };
}

let calls = [];
const proxy = createServer(async (incoming, outgoing) => {
  const sent = Buffer.concat(await incoming.toArray()).toString();
  const body = sent && JSON.stringify(restrain(JSON.parse(sent)));
  const upstream = httpRequest(new URL(incoming.url, baseUrl), {
    method: incoming.method,
    headers: { "content-type": "application/json" },
    agent: false,
  });
  const [response] = await once(upstream.end(body), "response");
  let reply = "";
  response.on("data", (chunk) => (reply += chunk)).pipe(outgoing.writeHead(response.statusCode, response.headers));
  await once(response, "end");
  const count = (key) => Number(reply.match(new RegExp(`"${key}":(\\d+)`))?.[1] ?? 0);
  if (body)
    calls.push({
      read: count("prompt_tokens"),
      written: count("completion_tokens"),
      specialist: /You are the (\w+) specialist/.exec(sent)?.[1],
    });
}).listen(0, "127.0.0.1");
await once(proxy, "listening");
Object.assign(process.env, {
  BENCH_MODEL_URL: `http://127.0.0.1:${proxy.address().port}${new URL(baseUrl).pathname}`,
  BENCH_MODEL_NAME: name,
  BENCH_REPLY_SECONDS: "1800",
});

// These read the variables above.
const [{ SCENARIOS }, { start }, { startContender }, ...groups] = await Promise.all(
  ["./lib/job.mjs", "./lib/processes.mjs", "./lib/start-contender.mjs", "./peers/index.mjs", "./peers/plenum.mjs"].map(
    (path) => import(path),
  ),
);
const services = await Promise.all(groups.flatMap((group) => group.services ?? []).map((url) => start(url)));
const field = groups
  .flatMap((group) => group.contenders)
  .filter((contender) => ["plenum", ...peers.split(",")].includes(contender.name));
const workers = await Promise.all(field.map(startContender));
const total = (key) => calls.reduce((sum, call) => sum + call[key], 0);

const saved = new URL("results/real-model.jsonl", import.meta.url);
mkdirSync(new URL(".", saved), { recursive: true });
const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const secondsOf = (milliseconds) => Number((milliseconds / 1000).toFixed(1));

async function measure(worker, scenario) {
  calls = [];
  const outcome = await worker.ask({ scenario }).then(
    ({ start, firstToken, end, answer }) => ({
      seconds: secondsOf(end - start),
      firstText: secondsOf(firstToken - start),
      answer,
    }),
    (error) => ({ error: error.message.split("\n")[0] }),
  );
  return { ...outcome, asked: [...new Set(calls.flatMap(({ specialist }) => specialist ?? []))], calls };
}

const headings = ["Scenario", "Contender", "Seconds", "First text", "Asked", "Calls", "Tokens read", "Tokens written"];
printRow(...headings);
printRow(...headings.map(() => "---"));
for (let round = 1; round <= Number(rounds); round++) {
  for (const [scenario, { request, expected }] of Object.entries(SCENARIOS)) {
    for (const [index, worker] of workers.entries()) {
      const { name: contender } = field[index];
      const run = await measure(worker, scenario);
      const at = new Date().toISOString();
      appendFileSync(saved, `${JSON.stringify({ at, model: name, round, scenario, request, contender, ...run })}\n`);
      const times = run.error ? [`failed: ${run.error}`, ""] : [run.seconds, run.firstText];
      const asked = `${run.asked.length} (needs ${expected.length})`;
      printRow(scenario, contender, ...times, asked, calls.length, total("read"), total("written"));
    }
  }
}
await Promise.all([...workers, ...services].map((process) => process.stop()));
proxy.close().closeAllConnections();
