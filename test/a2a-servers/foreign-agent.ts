// Someone else's A2A agent, written on the wire with no SDK, so that it can misbehave in any way.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { runTurn } from "../../graphs/run-turn.ts";
import { defineTeam } from "../../team-files/define-team.ts";

const IDS = { taskId: "t1", contextId: "c1" };
const partsOf = (parts) => [parts].flat().map((part) => (typeof part === "string" ? { text: part } : part));

export const message = (parts, role = "ROLE_AGENT") => ({ messageId: "m", role, parts: partsOf(parts) });
const statusOf = (state, parts) => ({ state: `TASK_STATE_${state}`, message: parts && message(parts) });
export const task = (state, more = {}, note = undefined) => ({
  task: { id: "t1", contextId: "c1", status: statusOf(state, note), ...more },
});
export const status = (state, parts = undefined) => ({ statusUpdate: { ...IDS, status: statusOf(state, parts) } });
export const artifact = (parts, more = {}) => ({ artifactId: "a", parts: partsOf(parts), ...more });
export const chunk = (parts, append = false, more = {}) => ({
  artifactUpdate: { ...IDS, artifact: artifact(parts, more), append },
});
export const answered = (parts) => [task("WORKING"), chunk(parts), status("COMPLETED")];

/**
 * `answer(call)` gives an array to stream, an object as the one result, or nothing if it has used `call.response`.
 * `card(url)` changes the card. `page(request, response)` may take any request first, by returning true.
 */
export async function startAgent({ answer, card = () => ({}), path = "", cardPath = undefined, page = undefined }) {
  const calls = [];
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(request);
    if (page?.(request, response)) return;
    const send = (body) =>
      void response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body));
    const { pathname } = new URL(request.url, origin);
    if (request.method === "GET" && pathname === (cardPath ?? `${path}/.well-known/agent-card.json`)) {
      const supportedInterfaces = [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }];
      return send({ name: "Guest", supportedInterfaces, capabilities: { streaming: true }, ...card(url) });
    }
    if (request.method !== "POST" || pathname !== (path || "/")) return response.writeHead(404).end("Not found");
    const { id, method, params } = await json(request);
    const write = (result) => {
      if (!response.headersSent) response.writeHead(200, { "content-type": "text/event-stream" });
      return response.write(`data: ${JSON.stringify({ jsonrpc: "2.0", id, result })}\n\n`);
    };
    const fail = (code, text) => send({ jsonrpc: "2.0", id, error: { code, message: text } });
    const call = {
      method,
      params,
      text: params.message?.parts[0].text,
      headers: request.headers,
      response,
      write,
      fail,
    };
    calls.push(call);
    const result = await answer(call);
    if (!Array.isArray(result)) return result && send({ jsonrpc: "2.0", id, result });
    for (const event of result) write(event);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const origin = `http://127.0.0.1:${server.address().port}`;
  const url = origin + path;
  return { url, origin, calls, requests, close, methods: () => calls.map(({ method }) => method) };
}

/** An address that this test held, and at which nothing listens any more. */
export async function deadAddress() {
  const { url, close } = await startAgent({ answer: () => undefined });
  close();
  return url;
}

/** One turn of a team whose only specialist is at `url`. `streamed` is what a reader saw arrive. */
export async function consultAt(url, { headers = undefined, ...options } = {}) {
  const specialists = [{ name: "guest", description: "A guest.", url, headers }];
  const team = await defineTeam({ name: "host", description: "Has a guest.", route: "all", specialists });
  let streamed = "";
  const onEvent = (event) => {
    if (event.type === "text.delta") streamed += event.text;
    if (event.type === "text.reset") streamed = "";
  };
  const turn = await runTurn({ team, models: () => null, request: "What now?", onEvent, ...options });
  return { ...turn.opinions[0], streamed, turn };
}
