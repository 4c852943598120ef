import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { readTextFile } from "../agents/read-text-file.ts";

/** Reads `./.env`, if there is one. What the environment already has wins. */
export async function loadEnv(): Promise<void> {
  const path = resolve(".env");
  if (!existsSync(path)) return;
  // Not Node's parseEnv, which loses the setting after a line that holds only spaces.
  const { parse } = await import("dotenv");
  for (const [name, value] of Object.entries(parse(await readTextFile(path, "bad_settings"))))
    process.env[name] ??= value;
}
