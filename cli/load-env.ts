import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { readTextFile } from "../documents/read-text-file.ts";

/** A setting's name as cmd and PowerShell take it: in any case of letters, after `set` or `$env:`. */
const AS_ON_WINDOWS = /^[ \t]*(?:set +|\$env:)?((?:openai|plenum|hf)_\w+)/gim;

/** Reads `./.env`, if there is one. What the environment already has wins. */
export async function loadEnv(): Promise<void> {
  const path = resolve(".env");
  if (!existsSync(path)) return;
  // Not Node's parseEnv, which loses the setting after a line that holds only spaces.
  const { parse } = await import("dotenv");
  const text = await readTextFile(path, "bad_settings");
  const settings = parse(text.replace(AS_ON_WINDOWS, (_, name: string) => name.toUpperCase()));
  for (const [name, value] of Object.entries(settings)) process.env[name] ??= value;
}
