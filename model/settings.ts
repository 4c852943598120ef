import { PlenumError } from "../contracts/errors.ts";
import type { ModelSettings } from "./connection.ts";

export type Environment = Record<string, string | undefined>;

export const readSettings = (env: Environment): ModelSettings => ({
  concurrency: readNumber(env, "PLENUM_MAX_CONCURRENCY", 16),
  maxOutputTokens: readNumber(env, "PLENUM_MAX_OUTPUT_TOKENS", 600),
  contextTokens: readOptionalNumber(env, "PLENUM_CONTEXT_TOKENS", 15_000),
  idleMs: readNumber(env, "PLENUM_IDLE_SECONDS", 45) * 1000,
  waitMs: readNumber(env, "PLENUM_WAIT_SECONDS", 600) * 1000,
});

export const readNumber = (env: Environment, name: string, usual: number): number =>
  readOptionalNumber(env, name, usual) ?? usual;

export function readOptionalNumber(env: Environment, name: string, example: number): number | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  if (/^\d{1,9}$/.test(text) && Number(text) > 0) return Number(text);
  throw new PlenumError(
    "bad_settings",
    `${name} is ${JSON.stringify(text)}, but it must be a whole number above 0, such as ${example}.`,
  );
}
