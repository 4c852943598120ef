import readWorkbook from "read-excel-file/node";
import { openOfficeFile, picturesIn } from "./open-office-file.ts";
import { CELL_BREAK, type Reader, type Section } from "./reading.ts";
import { tableSections } from "./table-sections.ts";

/** A program other than a spreadsheet may save a formula without working it out. */
const NO_RESULT = /<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/g;
/** The significant digits that Excel shows. Those after them are the noise of binary fractions. */
const DIGITS = 15;

export const readXlsx: Reader = async (file) => {
  const unreadParts = new Set<string>();
  const zip = await openOfficeFile(file, (piece, path) => {
    if (/comment/i.test(path)) unreadParts.add("the comments on its cells");
    if (/<strike(?! val="(0|false)")/.test(piece)) unreadParts.add("which of its cells are struck out");
    if (/<c [^<>]{0,60}t="e"/.test(piece)) unreadParts.add("cells that show an error, such as #N/A");
    for (const { index } of piece.matchAll(NO_RESULT)) {
      const isEmptyText = piece.slice(piece.lastIndexOf("<c ", index), index).includes('t="str"');
      if (!isEmptyText)
        unreadParts.add("formulas that were saved with no result (open it in Excel, and save it again)");
    }
  });
  let sections: Section[] = [];
  for (const { sheet, data } of await readWorkbook(Buffer.from(file.bytes))) {
    const rows = data.map((values, at) => {
      const cells = values.map(textOf);
      return { number: at + 1, cells, text: cells.slice(0, cells.findLastIndex(Boolean) + 1).join(CELL_BREAK) };
    });
    const found = await tableSections(file.name, rows, CELL_BREAK);
    sections = sections.concat(found.map((section) => ({ ...section, place: `${sheet}, ${section.place}` })));
  }
  return { sections, unreadParts: [...unreadParts], inner: await picturesIn(zip) };
};

function textOf(value: unknown): string {
  if (typeof value === "number") return String(Number(value.toPrecision(DIGITS)));
  if (!(value instanceof Date))
    return String(value ?? "")
      .replace(/\s+/g, " ")
      .replaceAll("|", "¦");
  const moment = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString().slice(0, 19);
  const [day = "", time = ""] = moment.replace(/:00$/, "").split("T");
  // A time of day is stored as a moment on the day before Excel's calendar begins.
  return day.startsWith("1899") ? time : time === "00:00" ? day : `${day} ${time}`;
}
