import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseEnv } from "node:util";
import { readTextFile } from "../agents/read-text-file.ts";

/** Reads `./.env`, if there is one. What the environment already has wins. */
export async function loadEnv(): Promise<void> {
  const path = resolve(".env");
  if (!existsSync(path)) return;
  for (const [name, value] of Object.entries(parseEnv(await readTextFile(path, "bad_settings"))))
    process.env[name] ??= value;
}
