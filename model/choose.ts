import { z } from "zod";
import { Call } from "./call.ts";
import type { Completion } from "./completion.ts";
import type { Connection } from "./connection.ts";
import { Fault } from "./fault.ts";
import { findJsonObjects, parseJson } from "./find-json.ts";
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
      const valid = results.findLast(({ success }) => success);
      if (valid?.success) return valid.data;

      const { truncated, content } = completion;
      const written = content.answer + content.markup;
      const issues = results.at(-1)?.error?.issues.map(({ path, message }) => [...path, message].join(": "));
      const problem =
        issues?.join("; ").slice(0, MAX_PROBLEM_CHARACTERS) ??
        (truncated ? "it was cut off" : "it held no JSON object");
      if (isLast && truncated && !written) throw new Fault("spent", 'the reply was empty, and ended with "length"');
      if (isLast) throw new Fault("invalid", `${problem}. It wrote: ${written || "nothing"}`);
      if (truncated && (!written || completion.reasoning)) call.raiseCap(completion);
      // A grammar can trap a model in white space or one word until the cap.
      else if (truncated || !written) call.dialect.schema = false;
      if (written)
        note = `Your last reply was not valid: ${problem}. Keep it short. ${call.dialect.schema ? describeSchema(schema) : ""}`;
    }
  });
}

/** Under a schema, some servers put the JSON with the reasoning and leave the content empty. */
function candidatesOf({ raw, content, reasoning, truncated }: Completion): unknown[] {
  const whole = parseJson(raw);
  if (whole !== undefined) return [whole];
  return findJsonObjects(content.answer + content.markup || (truncated ? "" : reasoning));
}
