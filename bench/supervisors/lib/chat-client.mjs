// Drives a contender's server through POST /v1/chat/completions. It shares the cores with that server, so it is kept light.
import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { json, text } from "node:stream/consumers";

/** `answerStart` is a pattern: headings and progress text before its first match do not count as first text. */
export function create({ url, model, summary, answerStart = "" }) {
  const start = new RegExp(answerStart);
  return async (request, emit) => {
    const call = httpRequest(`${url}/v1/chat/completions`, {
      method: "POST",
      headers: { "content-type": "application/json" },
    });
    const messages = [{ role: "user", content: request }];
    call.end(JSON.stringify({ model, summary, stream: Boolean(emit), messages }));
    const [response] = await once(call, "response");
    if (response.statusCode !== 200) throw new Error(`${url} answered ${response.statusCode}: ${await text(response)}`);
    if (!emit) return (await json(response)).choices[0].message.content;
    let answer = "";
    let shown = 0;
    let rest = "";
    for await (const chunk of response.setEncoding("utf8")) {
      const lines = (rest + chunk).split("\n");
      rest = lines.pop();
      for (const line of lines.filter((one) => /^data: ?\{/.test(one))) {
        const { error, choices } = JSON.parse(line.slice("data:".length));
        if (error) throw new Error(`${url} failed: ${error.message}`);
        answer += choices[0]?.delta?.content ?? "";
        if (!shown && !start.test(answer)) continue;
        emit(answer.slice(shown));
        shown = answer.length;
      }
    }
    return answer;
  };
}
