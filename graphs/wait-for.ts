import { interrupt } from "@langchain/langgraph";
import { z } from "zod";
import { messageOf } from "../contracts/errors.ts";

/**
 * Interrupts the graph with `request`, and gives what `read` makes of the resume value. A value for which `read` throws is
 * refused with that error's words, and the graph goes on waiting. `shapes` tells a client what to send, as JSON Schemas.
 */
export function waitFor<Answer>(request: object, read: (value: unknown) => Answer, shapes: object[]): Answer {
  // LangGraph turns a resume that fails this schema away before it can spoil the thread.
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
    // LangGraph knows a refused resume by its error object, so that object stays, and only its words change.
    if (error instanceof z.core.$ZodError) {
      const message = error.issues.map(({ message }) => message).join(" ");
      Object.defineProperties(error, { name: { value: "PlenumError" }, message: { value: message } });
    }
    throw error;
  }
}
