import { mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Cases } from "../cases/cases.ts";
import { messageOf, PlenumError, toFailure } from "../contracts/errors.ts";
import { inertJson } from "../contracts/inert-json.ts";
import { decodeText } from "../documents/decode-text.ts";
import { reportFailure } from "./report-error.ts";
import { plain, print, printJson, printProgress } from "./terminal.ts";
import { withCases } from "./with-cases.ts";

type Format = "markdown" | "json";

const refuse = (path: string, problem: string) => (error: unknown) => {
  throw new PlenumError("bad_request", `${path} ${problem} (${messageOf(error)}).`);
};

export async function exportCases(id: string | undefined, { format, all }: { format?: Format; all?: string }) {
  if (all && !id) return withCases((cases) => exportAll(cases, all, format ?? "json"));
  if (all || !id) throw new PlenumError("bad_request", "Give either a case's id, or --all and a folder.");
  await withCases(async (cases) => {
    if (format === "json") printJson(await cases.exportJson(id));
    else print(plain(await cases.exportMarkdown(id)).trimEnd());
  });
}

async function exportAll(cases: Cases, folder: string, format: Format): Promise<void> {
  const unwritable = refuse(folder, "cannot be written");
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch(unwritable);
  let count = 0;
  let cursor: string | undefined;
  do {
    const page = await cases.list({ cursor });
    for (const { id, createdAt } of page.cases) {
      const text = format === "json" ? inertJson(await cases.exportJson(id)) : await cases.exportMarkdown(id);
      // Names sort by age, so an import keeps the cases' order.
      const name = `${createdAt.replace(/\D/g, "")}-${id}.${format === "json" ? "json" : "md"}`;
      await writeFile(join(folder, name), text, { mode: 0o600 }).catch(unwritable);
    }
    count += page.cases.length;
    cursor = page.next ?? undefined;
  } while (cursor);
  printProgress(`Cases written to ${folder}: ${count}`);
}

/** A file that is refused does not stop the rest, so an import that was cut short can be run again. */
export async function importCases(paths: string[]): Promise<void> {
  const files = (await Promise.all(paths.map(filesAt))).flat();
  await withCases(async (cases) => {
    for (const file of files) {
      try {
        print((await cases.import(await readJson(file))).id);
      } catch (error) {
        const { code, message } = toFailure(error);
        if (code === "storage_failed") throw error;
        reportFailure({ code, message: `${file}: ${message}` });
      }
    }
  });
}

async function filesAt(path: string): Promise<string[]> {
  if (path === "-" || !(await stat(path).catch(refuse(path, "cannot be read"))).isDirectory()) return [path];
  const names = (await readdir(path)).filter((name) => name.endsWith(".json") && !name.startsWith("."));
  if (names.length === 0) throw new PlenumError("bad_request", `${path} holds no .json file.`);
  return names.sort().map((name) => join(path, name));
}

async function readJson(file: string): Promise<unknown> {
  const text = decodeText("It", file === "-" ? await buffer(process.stdin) : await readFile(file));
  try {
    return JSON.parse(text);
  } catch {
    throw new PlenumError("bad_request", "It is not whole JSON. Export the case again, with --format json.");
  }
}
