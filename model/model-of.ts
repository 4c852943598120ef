import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { Attempts, withoutStream } from "./attempts.ts";
import type { Completion } from "./completion.ts";
import type { Connection } from "./connection.ts";
import { Fault } from "./fault.ts";
import { findJsonObjects, isRecord, parseJson } from "./find-json.ts";
import type { ChooseRequest, Model, Reply, WriteRequest } from "./model.ts";
import { describeSchema, plainSchema, plainTool } from "./plain-schema.ts";
import { readCalls } from "./read-calls.ts";
import { traceModel } from "./trace-model.ts";

const MAX_REPLIES = 3;
const MAX_PROBLEM_CHARACTERS = 300;
const NO_TOOLS = "No tool can be called now. Answer in plain words, from what you have.";

const spent = () => new Fault("spent", 'the reply was empty, and ended with "length"');

/** Wraps a connection as a `Model`. The connection holds the API key, so it is kept out of the model's fields. */
export function modelOf(connection: Connection): Model {
  const { name, address, provider } = connection.source;
  return traceModel(provider, {
    name,
    endpoint: address.baseUrl,
    get parameters() {
      return connection.parameters;
    },
    maxOutputTokens: connection.settings.maxOutputTokens,
    window: () => connection.window(),
    write: (request) => write(connection, request),
    choose: (request) => choose(connection, request),
  });
}

function write(connection: Connection, request: WriteRequest): Promise<Reply> {
  const { tools = [] } = request;
  const attempts = new Attempts(connection, request);
  return attempts.settle(async () => {
    let note = "";
    for (let replies = 1; ; replies++) {
      const completion = await attempts.ask({ tools: tools.map(plainTool), schema: null, note });
      const { content, truncated } = completion;
      const calls = readCalls(completion, attempts.dialect.tools ? tools : [], attempts.messages);
      // The token cap is meant for the answer. If reasoning used most of it, the model is asked again with more.
      const crowdedOut = truncated && completion.reasoning.length > content.answer.length;
      if (crowdedOut && replies < MAX_REPLIES && attempts.raiseCap(completion)) continue;
      if (calls && (calls.length || content.answer)) {
        const echo = calls.length ? completion.echo(calls) : undefined;
        const toolsRefused = tools.length > 0 && !attempts.dialect.tools;
        return { role: "assistant", content: content.answer, calls, truncated, toolsRefused, echo };
      }

      const isLast = replies === MAX_REPLIES || (note !== "" && !truncated);
      if (truncated && !isLast && attempts.raiseCap(completion)) continue;
      if (truncated && calls) throw spent();
      if (isLast)
        throw new Fault("invalid", calls ? "its answer was empty" : "it wrote a tool call that cannot be run");
      if (calls && replies === 1) continue;
      attempts.dialect.tools = false;
      note = NO_TOOLS;
    }
  });
}

function choose<Value>(connection: Connection, request: ChooseRequest<Value>): Promise<Value> {
  const schema = plainSchema(z.toJSONSchema(request.schema));
  const attempts = new Attempts(connection, { ...request, config: withoutStream(request.config) });
  return attempts.settle(async () => {
    let note = "";
    for (let isLast = false; ; isLast = true) {
      const completion = await attempts.ask({ tools: [], schema, note });
      const results = candidatesOf(completion).map((candidate) => request.schema.safeParse(candidate));
      const values = results.flatMap((result) => (result.success ? [result.data] : []));
      const [value] = values;
      if (value !== undefined && values.every((other) => isDeepStrictEqual(other, value))) return value;

      const { truncated, reasoning } = completion;
      const written = writtenIn(completion);
      const problem = problemOf(results, truncated);
      if (isLast && truncated && !written) throw spent();
      if (isLast) throw new Fault("invalid", `${problem}. It wrote: ${written || "nothing"}`);
      if (truncated && (!written || reasoning)) attempts.raiseCap(completion);
      // Under a server's grammar, a model can repeat white space or one word until the cap. So ask without one.
      else if (truncated || !written) attempts.dialect.schema = false;
      const shape = attempts.dialect.schema ? describeSchema(schema) : "";
      if (written) note = `Your last reply was not valid: ${problem}. Keep it short. ${shape}`;
    }
  });
}

function problemOf(results: z.ZodSafeParseResult<unknown>[], truncated: boolean): string {
  const last = results.at(-1);
  if (!last) return truncated ? "it was cut off" : "it held no JSON object";
  if (last.success) return "it held several answers";
  const issues = last.error.issues.map(({ path, message }) => [...path, message].join(": "));
  return issues.join("; ").slice(0, MAX_PROBLEM_CHARACTERS);
}

/** Under a schema, some servers leave the content empty, and put the JSON in a tool call or at the reasoning's end. */
function candidatesOf(completion: Completion): unknown[] {
  const { raw, reasoning, truncated } = completion;
  const whole = parseJson(raw);
  if (isRecord(whole)) return [whole];
  const written = writtenIn(completion);
  if (written) return findJsonObjects(written);
  return truncated ? [] : findJsonObjects(reasoning).slice(-1);
}

const writtenIn = ({ content, calls }: Completion) =>
  content.answer + content.markup + calls.map(({ json }) => json).join("");
