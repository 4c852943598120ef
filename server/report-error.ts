import { randomUUID } from "node:crypto";
import type { Logger } from "pino";
import { type Failure, PlenumError } from "../contracts/errors.ts";

/** A message may quote a value of any length. Its start gives the cause, and its end the remedy. */
const MESSAGE_END_CHARACTERS = 1000;

function shortened(message: string): string {
  if (message.length <= 2 * MESSAGE_END_CHARACTERS) return message;
  return `${message.slice(0, MESSAGE_END_CHARACTERS)}…${message.slice(-MESSAGE_END_CHARACTERS)}`;
}

/** What a caller may know of an error. The stack of a fault of ours goes to the log, under a reference. */
export function reportError(error: unknown, log: Logger): Failure {
  if (error instanceof PlenumError) {
    if (error.code === "storage_failed") log.error({ err: error }, "Storage failed");
    return { code: error.code, message: shortened(error.message) };
  }
  // Express's router throws this for a path that it cannot decode.
  if (error instanceof URIError) return { code: "bad_request", message: "The URL holds a broken % escape." };
  const reference = randomUUID();
  log.error({ err: error, reference }, "A request failed");
  return {
    code: "internal",
    message: `Something went wrong in the server. Its log has the details, under ${reference}.`,
  };
}
