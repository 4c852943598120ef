import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { readTextFile } from "../documents/read-text-file.ts";

/**
 * Matches a setting as people write it for cmd or PowerShell: in upper or lower case, and perhaps after `set` or
 * `$env:`.
 */
const AS_ON_WINDOWS = /^[ \t]*(?:set +|\$env:)?((?:openai|plenum|hf)_\w+)/gim;

/** Reads `./.env`, if there is one. What the environment already has wins. */
export async function loadEnv(): Promise<void> {
  const path = resolve(".env");
  if (!existsSync(path)) return;
  // Node's own parseEnv is not used, because it loses the setting that follows a line of spaces.
  const { parse } = await import("dotenv");
  const text = await readTextFile(path, "bad_settings");
  const settings = parse(text.replace(AS_ON_WINDOWS, (_, name: string) => name.toUpperCase()));
  for (const [name, value] of Object.entries(settings)) process.env[name] ??= value;
}
