// The file that a command writes its sheet to.
import { constants, existsSync, statSync } from "node:fs";
import { access, mkdir, open } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { type Sheet, writeSheet } from "../cases/write-sheet.ts";
import { SheetFormat } from "../contracts/batch.ts";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { plain } from "../model/plain.ts";
import { printProgress } from "./terminal.ts";

/** Where `plenum serve` listens unless it is told otherwise. */
const USUAL_URL = "http://127.0.0.1:4747";

export function consoleUrl(): string {
  const url = process.env.PLENUM_PUBLIC_URL || USUAL_URL;
  if (/^https?:/i.test(url) && URL.canParse(url)) return url;
  throw new PlenumError("bad_settings", "PLENUM_PUBLIC_URL must be an address such as https://plenum.example.com.");
}

/**
 * Checks the output file before a long run begins. It is refused if it cannot be written, or if it is one of the
 * `inputs`.
 */
export async function openSheetFile(path: string, inputs: string[] = []) {
  const refuse = (problem: string) => new PlenumError("bad_request", `--out: "${path}" ${problem}`);
  const format = SheetFormat.safeParse(extname(path).slice(1).toLowerCase()).data;
  if (!format) throw refuse("must end in .xlsx or .csv.");
  const unwritable = (error: unknown) => {
    const remedy = "If it is open in Excel, close it. Then run the same command again: no finished case is run twice.";
    throw refuse(`cannot be written (${messageOf(error)}). ${remedy}`);
  };
  await mkdir(dirname(path), { recursive: true }).catch(unwritable);
  await access(dirname(path), constants.W_OK).catch(unwritable);
  const identityOf = (file: string) => {
    const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
    return stats && `${stats.dev}:${stats.ino}`;
  };
  const own = identityOf(path);
  if (own && inputs.some((input) => identityOf(input) === own))
    throw refuse("is one of the files that are being read. Choose another name for the results.");
  // Windows refuses this while Excel has the file open.
  if (own) await open(path, "r+").then((file) => file.close(), unwritable);

  return {
    async write(sheet: Sheet): Promise<void> {
      // Only its owner can read a new file, as with the database. An existing file keeps its permissions.
      await writeFileAtomic(path, await writeSheet(sheet, format), own ? {} : { mode: 0o600 }).catch(unwritable);
      const locks = [`~$${basename(path)}`, `.~lock.${basename(path)}#`];
      if (locks.some((lock) => existsSync(join(dirname(path), lock)))) {
        printProgress(plain(`${path} seems to be open in a spreadsheet. Close it without saving, and open it again.`));
      }
    },
  };
}
