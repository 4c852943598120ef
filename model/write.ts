import { Call } from "./call.ts";
import type { Connection } from "./connection.ts";
import { Fault, spent } from "./fault.ts";
import type { Reply, WriteRequest } from "./model.ts";
import { type Echo, readCalls } from "./read-calls.ts";

const MAX_REPLIES = 3;
const NO_TOOLS = "No tool can be called now. Answer in plain words, from what you have.";

export function write(connection: Connection, request: WriteRequest): Promise<Reply> {
  const { tools = [] } = request;
  const call = new Call(connection, request);
  return call.settle(async () => {
    let note = "";
    for (let replies = 1; ; replies++) {
      const completion = await call.ask({ tools, schema: null, note });
      const { content, truncated, thoughts } = completion;
      const calls = readCalls(completion, call.dialect.tools ? tools : [], call.messages);
      // The cap is meant for the answer, and this one lost most of it to reasoning.
      const crowdedOut = truncated && completion.reasoning.length > content.answer.length;
      if (crowdedOut && replies < MAX_REPLIES && call.raiseCap(completion)) continue;
      if (calls && (calls.length || content.answer)) {
        const echo: Echo = { thoughts, extras: completion.calls.map(({ extra }) => extra) };
        const toolsRefused = tools.length > 0 && !call.dialect.tools;
        return { role: "assistant", content: content.answer, calls, truncated, toolsRefused, echo };
      }

      const isLast = replies === MAX_REPLIES || (note !== "" && !truncated);
      if (truncated && !isLast && call.raiseCap(completion)) continue;
      if (truncated && calls) throw spent();
      if (isLast)
        throw new Fault("invalid", calls ? "its answer was empty" : "it wrote a tool call that cannot be run");
      if (calls && replies === 1) continue;
      call.dialect.tools = false;
      note = NO_TOOLS;
    }
  });
}
