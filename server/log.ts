import { randomUUID } from "node:crypto";
import { type DestinationStream, type Logger, levels, pino } from "pino";
import { z } from "zod";
import { type Failure, PlenumError } from "../contracts/errors.ts";
import { parseWith } from "../contracts/parse-with.ts";

const Level = z.enum([...Object.keys(levels.values), "silent"]);

/**
 * Errors with these codes are about the set-up, so their messages are safe to log. Any other message may quote a case.
 */
const SETUP_CODES = ["storage_failed", "bad_settings", "bad_team"];

/** JSON lines. Log an error as `{ err }`: its message is kept back, unless the level is `trace`. */
export function createLog(destination: DestinationStream = process.stderr): Logger {
  const level = parseWith(Level, process.env.PLENUM_LOG_LEVEL || "info", "bad_settings", "PLENUM_LOG_LEVEL");
  const describe = (error: unknown): object => {
    if (!(error instanceof Error)) return { type: typeof error };
    const isSafe = level === "trace" || (error instanceof PlenumError && SETUP_CODES.includes(error.code));
    return {
      type: error.name,
      code: "code" in error ? error.code : undefined,
      message: isSafe ? error.message : undefined,
      stack: error.stack?.replace(error.message, "").match(/(?<=^ {4}at ).+/gm),
      cause: error.cause instanceof Error ? describe(error.cause) : undefined,
    };
  };
  return pino(
    {
      level,
      base: { pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describe },
    },
    destination,
  );
}

/** A message may quote a value of any length. Its start gives the cause, and its end the remedy. */
const MESSAGE_END_CHARACTERS = 1000;

function shortened(message: string): string {
  if (message.length <= 2 * MESSAGE_END_CHARACTERS) return message;
  return `${message.slice(0, MESSAGE_END_CHARACTERS)}…${message.slice(-MESSAGE_END_CHARACTERS)}`;
}

/**
 * Returns the part of an error that a caller may see. An unexpected error is logged with its stack, and the caller gets
 * only a reference to that entry.
 */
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
