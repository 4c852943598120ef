import { createReadStream } from "node:fs";
import { mkdir, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { TextDecoder } from "node:util";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import type { Cases } from "../cases/cases.ts";
import { messageOf, PlenumError, toFailure } from "../contracts/errors.ts";
import { plain } from "../model/plain.ts";
import { reportFailure } from "./report-error.ts";
import { print, printProgress } from "./terminal.ts";
import { withCases } from "./with-cases.ts";

type Format = "markdown" | "json";

const refuse = (path: string, problem: string) => (error: unknown) => {
  if (error instanceof PlenumError) throw error;
  throw new PlenumError("bad_request", `${path} ${problem} (${messageOf(error)}).`);
};

export async function exportCases(id: string | undefined, { format, all }: { format?: Format; all?: string }) {
  if (all && !id) return withCases((cases) => exportAll(cases, all, format ?? "json"));
  if (all || !id) throw new PlenumError("bad_request", "Give either a case's id, or --all and a folder.");
  await withCases(async (cases) => {
    if (format === "json") await pipeline(await cases.exportStream(id), process.stdout, { end: false });
    else print(plain(await cases.exportMarkdown(id)).trimEnd());
  });
}

/** A case that cannot be exported is named, and does not stop the rest. */
async function exportAll(cases: Cases, folder: string, format: Format): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch(refuse(folder, "cannot be written"));
  let [written, leftOut] = [0, 0];
  let cursor: string | undefined;
  do {
    const page = await cases.list({ cursor });
    for (const { id, createdAt } of page.cases) {
      // Names sort by age, so an import keeps the cases' order.
      const name = `${createdAt.replace(/\D/g, "")}-${id}.${format === "json" ? "json" : "md"}`;
      try {
        await writeWhole(
          join(folder, name),
          await (format === "json" ? cases.exportStream(id) : cases.exportMarkdown(id)),
        );
        written++;
      } catch (error) {
        const { code, message } = toFailure(error);
        reportFailure({ code, message: `Case ${id} was not exported. ${message}` });
        leftOut++;
      }
    }
    cursor = page.next ?? undefined;
  } while (cursor);
  printProgress(`Cases written to ${folder}: ${written}${leftOut ? `. Not written: ${leftOut}` : ""}`);
}

/** Writes through a temporary file, so that an export that fails halfway leaves no file and spoils no earlier one. */
async function writeWhole(path: string, text: string | AsyncIterable<string>): Promise<void> {
  const partial = `${path}.partial`;
  await writeFile(partial, text, { mode: 0o600 })
    .then(() => rename(partial, path))
    .catch(refuse(path, "cannot be written"))
    .finally(() => rm(partial, { force: true }));
}

/** A file that is refused does not stop the rest, so an import that was cut short can be run again. */
export async function importCases(paths: string[]): Promise<void> {
  const skip = (error: unknown) => {
    reportFailure(toFailure(error));
    return [];
  };
  const files = (await Promise.all(paths.map((path) => filesAt(path).catch(skip)))).flat();
  await withCases(async (cases) => {
    for (const file of files) {
      try {
        print((await cases.importStream(readText(file))).id);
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

/** Reads UTF-8, or UTF-16 with a byte order mark, which is how PowerShell saves redirected output. */
async function* readText(file: string): AsyncIterable<string> {
  let decoder: TextDecoder | undefined;
  try {
    for await (const bytes of file === "-" ? process.stdin : createReadStream(file)) {
      decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true });
      yield decoder.decode(bytes, { stream: true });
    }
  } catch (error) {
    refuse("It", "cannot be read")(error);
  }
}
