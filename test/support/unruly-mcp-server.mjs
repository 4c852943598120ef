// An MCP server on stdio that misbehaves on request. It adds its process id to the file that PIDS names.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const { PIDS, MODE_FILE, TOKEN } = process.env;
const mode = MODE_FILE && existsSync(MODE_FILE) ? readFileSync(MODE_FILE, "utf8") : "";
if (mode.includes("stubborn")) {
  process.on("SIGTERM", () => {});
  setInterval(() => {}, 1000);
}
appendFileSync(PIDS, `${process.pid}\n`);
if (mode.includes("crash")) throw new Error(`the token ${TOKEN} was refused`);
console.log("A banner, which is not JSON");

const anything = { type: "object" };
const text = (value) => ({ content: [{ type: "text", text: String(value) }] });
const pages = [
  [
    { name: "pid", inputSchema: anything, annotations: { readOnlyHint: true } },
    { name: "wipe", inputSchema: anything },
  ],
  [
    { name: "die", inputSchema: anything },
    { name: "hang", inputSchema: anything },
    { name: "meta", inputSchema: anything },
    {
      name: "odd.schema",
      inputSchema: { ...anything, properties: { word: { type: "string", pattern: "(?P<a>x)" } }, required: ["word"] },
    },
  ],
];
const tools = {
  pid: () => text(process.pid),
  wipe: () => text("wiped"),
  die: () => process.exit(3),
  hang: () => void writeFileSync(`${PIDS}.hanging`, ""),
  meta: ({ _meta }) => text(JSON.stringify(_meta)),
  "odd.schema": (call) => text(call.arguments.word),
};
const methods = {
  initialize: ({ protocolVersion }) =>
    mode.includes("mute")
      ? undefined
      : { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "unruly", version: "1" } },
  "tools/list": ({ cursor }) => (cursor ? { tools: pages[1] } : { tools: pages[0], nextCursor: "more" }),
  "tools/call": (call) => tools[call.name](call),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = methods[method]?.(params);
  if (result) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
}
