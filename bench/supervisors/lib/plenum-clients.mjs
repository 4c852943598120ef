// Asks Plenum through each of its interfaces other than /v1. Each client yields the text that a reader would see.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { json } from "node:stream/consumers";
import { MAIN, settingsFor } from "../peers/plenum.mjs";
import { create as createChatClient } from "./chat-client.mjs";
import { eventsOf, relay, send } from "./events.mjs";
import { MODEL } from "./job.mjs";

/** How to run a command that keeps its cases in a folder of its own. The folder goes when this process exits. */
function commandOptions() {
  const dataDir = mkdtempSync(join(tmpdir(), "peer-bench-"));
  process.once("SIGTERM", () => process.exit()).once("exit", () => rmSync(dataDir, { recursive: true, force: true }));
  return { cwd: dataDir, env: settingsFor({ dataDir, modelUrl: MODEL.baseURL }) };
}

const CLIENTS = {
  /** As the console does, this stores a case and follows its events. It shows every specialist's draft at once. */
  api: ({ url, model, review }) =>
    async function* (request) {
      const { id } = await json(await send(`${url}/api/cases`, { team: model, request, review }));
      for await (const event of eventsOf(await send(`${url}/api/cases/${id}/events`))) {
        if (event.type === "turn.finished" && event.error) throw new Error(event.error.message);
        if (event.type.endsWith(".delta")) yield event.text;
      }
    },

  a2a: ({ url, model }) =>
    async function* (request) {
      const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text: request }] };
      const call = { jsonrpc: "2.0", id: 1, method: "SendStreamingMessage", params: { message } };
      for await (const { result } of eventsOf(await send(`${url}/agents/${model}`, call, { "a2a-version": "1.0" }))) {
        const artifact = result.artifactUpdate?.artifact;
        if (artifact?.artifactId === "answer") yield artifact.parts[0].text;
      }
    },

  async studio({ url, model }) {
    const { Client } = await import("@langchain/langgraph-sdk");
    const client = new Client({ apiUrl: url });
    return async function* (request) {
      const run = { input: { messages: [{ role: "user", content: request }] }, streamMode: "messages-tuple" };
      for await (const { event, data } of client.runs.stream(null, model, run)) {
        if (event === "messages" && data[1].answer) yield data[0].content;
      }
    };
  },

  async mcp({ model }) {
    const { Client } = await import("@modelcontextprotocol/client");
    const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
    const client = new Client({ name: "bench", version: "1" });
    const command = { command: process.execPath, args: [MAIN, "mcp", "--team", model] };
    await client.connect(new StdioClientTransport({ ...command, ...commandOptions() }));
    return (request) => {
      const pieces = new PassThrough({ objectMode: true });
      const onprogress = ({ _meta }) => pieces.write(_meta?.["plenum/answer"]?.text ?? "");
      client.callTool({ name: `ask_${model}`, arguments: { request } }, { onprogress }).then(
        () => pieces.end(),
        (error) => pieces.destroy(error),
      );
      return pieces;
    };
  },

  /** Each request starts the command anew, so its times include the start of Node and of Plenum. */
  ask({ model }) {
    const options = { ...commandOptions(), stdio: ["ignore", "pipe", "ignore"] };
    return (request) =>
      spawn(process.execPath, [MAIN, "ask", "--team", model, request], options).stdout.setEncoding("utf8");
  },
};

/** A request that is not streamed goes through /v1. */
export async function create({ client, ...options }) {
  const piecesOf = await CLIENTS[client](options);
  const askWhole = createChatClient(options);
  return (request, emit) => (emit ? relay(piecesOf(request), emit) : askWhole(request));
}
