// Asks a contender's server through POST /v1/chat/completions.
import { json } from "node:stream/consumers";
import { eventsOf, relay, send } from "./events.mjs";

async function* contentOf(response) {
  for await (const { error, choices } of eventsOf(response)) {
    if (error) throw new Error(`the chat failed: ${error.message}`);
    yield choices[0]?.delta?.content ?? "";
  }
}

export function create({ url, model, summary }) {
  return async (request, emit) => {
    const body = { model, summary, stream: Boolean(emit), messages: [{ role: "user", content: request }] };
    const response = await send(`${url}/v1/chat/completions`, body);
    return emit ? relay(contentOf(response), emit) : (await json(response)).choices[0].message.content;
  };
}
