// Drives Plenum as its console does: it stores a case, then follows that case's event stream.
import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { json, text } from "node:stream/consumers";
import { create as createChatClient } from "./chat-client.mjs";

async function send(url, body) {
  const call = httpRequest(url, body ? { method: "POST", headers: { "content-type": "application/json" } } : {});
  const [response] = await once(call.end(body && JSON.stringify(body)), "response");
  if (response.statusCode >= 300) throw new Error(`${url} answered ${response.statusCode}: ${await text(response)}`);
  return response;
}

export function create({ url, model, review, summary }) {
  const block = createChatClient({ url, model, summary });
  return async (request, emit) => {
    if (!emit) return block(request);
    const { id } = await json(await send(`${url}/api/cases`, { team: model, request, review, summary }));
    let shown = "";
    let rest = "";
    for await (const chunk of (await send(`${url}/api/cases/${id}/events`)).setEncoding("utf8")) {
      const lines = (rest + chunk).split("\n");
      rest = lines.pop();
      for (const line of lines.filter((one) => one.startsWith("data:"))) {
        const event = JSON.parse(line.slice("data:".length));
        if (event.type === "turn.finished" && event.error) throw new Error(event.error.message);
        if (!event.type.endsWith(".delta")) continue;
        shown += event.text;
        emit(event.text);
      }
    }
    return shown;
  };
}
