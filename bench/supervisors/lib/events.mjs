// HTTP for the clients of a contender's server. They share the cores with that server, so they use no SDK.
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";

/** Posts `body` as JSON, or sends a GET if there is none. Gives the response, and throws unless it is a success. */
export async function send(url, body, headers) {
  const call = request(
    url,
    body ? { method: "POST", headers: { "content-type": "application/json", ...headers } } : {},
  );
  const [response] = await once(call.end(body && JSON.stringify(body)), "response");
  if (response.statusCode >= 300) throw new Error(`${url} answered ${response.statusCode}: ${await text(response)}`);
  return response;
}

/** The JSON of each server-sent event in a response. */
export async function* eventsOf(response) {
  let rest = "";
  for await (const chunk of response.setEncoding("utf8")) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop();
    for (const line of lines) if (/^data: ?(?!\[DONE\])[[{]/.test(line)) yield JSON.parse(line.slice("data:".length));
  }
}

/** Passes each piece of text to `emit`, and gives them joined. */
export async function relay(pieces, emit) {
  let whole = "";
  for await (const piece of pieces) {
    whole += piece;
    emit(piece);
  }
  return whole;
}
