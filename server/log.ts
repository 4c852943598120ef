import { type DestinationStream, type Logger, levels, pino } from "pino";
import { z } from "zod";
import { PlenumError } from "../contracts/errors.ts";
import { parseWith } from "../contracts/parse-with.ts";

const Level = z.enum([...Object.keys(levels.values), "silent"]);

/** These concern the set-up. Any other error's message may quote a case. */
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
