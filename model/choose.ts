import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { Call } from "./call.ts";
import type { Completion } from "./completion.ts";
import type { Connection } from "./connection.ts";
import { Fault, spent } from "./fault.ts";
import { findJsonObjects, isRecord, parseJson } from "./find-json.ts";
import type { ChooseRequest } from "./model.ts";
import { plainSchema } from "./plain-schema.ts";
import { describeSchema } from "./request-body.ts";

const MAX_PROBLEM_CHARACTERS = 300;

export function choose<Value>(connection: Connection, request: ChooseRequest<Value>): Promise<Value> {
  const schema = plainSchema(z.toJSONSchema(request.schema));
  const call = new Call(connection, request);
  return call.settle(async () => {
    let note = "";
    for (let isLast = false; ; isLast = true) {
      const completion = await call.ask({ tools: [], schema, note });
      const results = candidatesOf(completion).map((candidate) => request.schema.safeParse(candidate));
      const values = results.flatMap((result) => (result.success ? [result.data] : []));
      const [value] = values;
      if (value !== undefined && values.every((other) => isDeepStrictEqual(other, value))) return value;

      const { truncated, content, reasoning } = completion;
      const written = content.answer + content.markup;
      const problem = problemOf(results, truncated);
      if (isLast && truncated && !written) throw spent();
      if (isLast) throw new Fault("invalid", `${problem}. It wrote: ${written || "nothing"}`);
      if (truncated && (!written || reasoning)) call.raiseCap(completion);
      // A grammar can trap a model in white space or one word until the cap.
      else if (truncated || !written) call.dialect.schema = false;
      const shape = call.dialect.schema ? describeSchema(schema) : "";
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
function candidatesOf({ raw, content, calls, reasoning, truncated }: Completion): unknown[] {
  const whole = parseJson(raw);
  if (isRecord(whole)) return [whole];
  const written = content.answer + content.markup || calls.map(({ json }) => json).join("");
  if (written) return findJsonObjects(written);
  return truncated ? [] : findJsonObjects(reasoning).slice(-1);
}
