// Finds the sheet among the files that a person chose, and the files that its rows may name.

import type { Batch, Column } from "../../contracts/batch.ts";
import { fileTypeOf } from "../../contracts/file-types.ts";
import { type ChosenFile, withFiles } from "../api/attachments.ts";
import { readApi } from "../api/call-api.ts";
import { language, t } from "../i18n/translate.ts";

export interface Upload {
  team: string;
  sheet: ChosenFile;
  /** All the chosen files, including the sheet. */
  files: ChosenFile[];
  encoding: string;
  worksheet?: string;
  /** Absent until the person changes what a column is for. */
  columns?: Column[];
}

const depthOf = ({ name }: ChosenFile) => name.split("/").length;
const baseName = ({ name }: ChosenFile) => name.slice(name.lastIndexOf("/") + 1);

/** Returns the spreadsheets that are least deep in the folder. Deeper ones are taken for the rows' attachments. */
export function sheetsAmong(files: ChosenFile[]): ChosenFile[] {
  const tables = files.filter(({ name }) => [".xlsx", ".csv", ".tsv"].includes(fileTypeOf(name) ?? ""));
  const top = tables.reduce((least, table) => Math.min(least, depthOf(table)), Number.POSITIVE_INFINITY);
  return tables.filter((table) => depthOf(table) === top).toSorted((a, b) => a.name.localeCompare(b.name));
}

const folderOf = ({ name }: ChosenFile) => name.slice(0, name.lastIndexOf("/") + 1);

/** Returns the files after the person has picked more. The sheet that was picked last is the one that is used. */
export function withChosen(files: ChosenFile[], more: ChosenFile[]): ChosenFile[] {
  const [earlier, picked] = [sheetsAmong(files), sheetsAmong(more)];
  const [[old], [next]] = [earlier, picked];
  if (old && next && depthOf(next) === 1) {
    // A sheet that is picked alone is taken for a corrected one, so it replaces the old sheet and keeps the rows'
    // files.
    const moved = more.map((one) => ({ ...one, name: folderOf(old) + one.name }));
    return merged(
      files.filter((one) => !earlier.includes(one)),
      moved,
    );
  }
  // If the sheet was picked alone, a folder that is picked next holds the rows' files, unless that sheet is in it.
  const isBeside = old && depthOf(old) === 1 && !picked.some((sheet) => baseName(sheet) === old.name);
  return next && !isBeside ? more : merged(files, more);
}

/** Adds files, each in place of any earlier one with the same path. */
export const merged = (files: ChosenFile[], more: ChosenFile[]) => [
  ...new Map([...files, ...more].map((one) => [one.name, one])).values(),
];

/** Returns the other files in the sheet's folder, by their paths relative to that folder. */
export function filesBeside({ sheet, files }: Pick<Upload, "sheet" | "files">): Map<string, File> {
  const folder = folderOf(sheet);
  const inside = files.filter(({ name }) => name.startsWith(folder) && name !== sheet.name);
  return new Map(inside.map(({ name, file }) => [name.slice(folder.length), file]));
}

/** Makes the form that sends the sheet to the server. */
export function sheetForm(upload: Upload, more: object = {}): Promise<object> {
  const { team, sheet, worksheet, columns, encoding } = upload;
  const fields = { team, language: language(), worksheet, columns, paths: [...filesBeside(upload).keys()], ...more };
  return withFiles(fields, { files: [{ name: baseName(sheet), file: sheet.file }], encoding });
}

const columnsKey = (team: string, columns: Column[]) =>
  `plenum-columns ${JSON.stringify([team, ...columns.map(({ heading }) => heading)])}`;

/**
 * The choice of columns is remembered because next month's sheet will have the same headings. Also, a sheet that is
 * sent again finds its cases only if it is read in the same way as before.
 */
export const rememberColumns = (team: string, columns: Column[]) =>
  localStorage.setItem(columnsKey(team, columns), JSON.stringify(columns));

/** Has the server read the sheet, with the columns that were last chosen for these headings. Nothing is stored. */
export async function readSheet(upload: Upload, signal: AbortSignal): Promise<Batch> {
  const batch = await readApi<Batch>(["batch"], { method: "POST", body: await sheetForm(upload), signal });
  const remembered: Column[] | null = JSON.parse(
    localStorage.getItem(columnsKey(upload.team, batch.columns)) ?? "null",
  );
  if (upload.columns || !remembered) return batch;
  const columns = remembered.map(({ heading, use }) => ({
    heading,
    use: batch.uses.find((one) => one === use) ?? null,
  }));
  return readSheet({ ...upload, columns }, signal);
}

export const resultsName = ({ sheet }: Upload) =>
  t("{{sheet}} results", { sheet: baseName(sheet).replace(/\.\w+$/, "") });
