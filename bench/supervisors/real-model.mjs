// Wall time on a real server, for Plenum and the peers named. A real model may not do the whole job, so each row also
// gives the calls made and the tokens written, counted by a proxy.
//   node real-model.mjs BASE_URL MODEL [PEER,PEER] [ROUNDS]
import { once } from "node:events";
import { createServer, request as httpRequest } from "node:http";

const [baseUrl, name, peers = "openai-agents", rounds = "1"] = process.argv.slice(2);

/**
 * The same for everyone: Plenum's cap on an answer, and no tools after a tool's result. A small model otherwise calls them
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
      specialist: /You are the \w+ specialist/.exec(sent)?.[0],
    });
}).listen(0, "127.0.0.1");
await once(proxy, "listening");
Object.assign(process.env, {
  BENCH_MODEL_URL: `http://127.0.0.1:${proxy.address().port}${new URL(baseUrl).pathname}`,
  BENCH_MODEL_NAME: name,
  BENCH_REPLY_SECONDS: "900",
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

console.log(
  "| Scenario | Contender | Seconds | Specialists asked | Calls | Tokens read | Tokens written |\n| --- | --- | ---: | ---: | ---: | ---: | ---: |",
);
for (let round = 0; round < Number(rounds); round++) {
  for (const [scenario, { expected }] of Object.entries(SCENARIOS)) {
    for (const [index, worker] of workers.entries()) {
      calls = [];
      const seconds = await worker.ask({ scenario }).then(
        ({ start, end }) => ((end - start) / 1000).toFixed(1),
        (error) => `failed: ${error.message.split("\n")[0]}`,
      );
      const asked = new Set(calls.flatMap(({ specialist }) => specialist ?? [])).size;
      console.log(
        `| ${scenario} | ${field[index].name} | ${seconds} | ${asked} (needs ${expected.length}) | ${calls.length} | ${total("read")} | ${total("written")} |`,
      );
    }
  }
}
await Promise.all([...workers, ...services].map((process) => process.stop()));
proxy.close().closeAllConnections();
