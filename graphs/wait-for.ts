import { interrupt } from "@langchain/langgraph";
import { z } from "zod";
import { messageOf } from "../contracts/errors.ts";

/**
 * Interrupts the graph with `request`, and passes the resume value through `read`. If `read` throws, the value is
 * refused with that error's message and the graph goes on waiting. `shapes` are JSON Schemas that tell a client what to
 * send.
 */
export function waitFor<Answer>(request: object, read: (value: unknown) => Answer, shapes: object[]): Answer {
  // LangGraph refuses a resume value that fails this schema before it saves that value in the thread.
  const responseSchema = z
    .unknown()
    .superRefine((value, context) => {
      try {
        read(value);
      } catch (error) {
        context.addIssue(messageOf(error));
      }
    })
    .meta({ anyOf: shapes });
  try {
    return read(interrupt(request, { responseSchema }));
  } catch (error) {
    // LangGraph recognises a refused resume by its error object, so we keep the object and change only its message.
    if (error instanceof z.core.$ZodError) {
      const message = error.issues.map(({ message }) => message).join(" ");
      Object.defineProperties(error, { name: { value: "PlenumError" }, message: { value: message } });
    }
    throw error;
  }
}
