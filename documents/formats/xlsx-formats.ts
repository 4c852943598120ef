import type JSZip from "jszip";
import { dateFromSerial, format, getFormatInfo, isValidFormat } from "numfmt";
import { SaxesParser } from "saxes";

/** Rows and columns count from 0. */
export interface Merge {
  top: number;
  left: number;
  bottom: number;
}

type Attributes = Record<string, string | undefined>;
type Take = (row: number, column: number, text: string) => void;
type Show = (value: number) => string;

/**
 * The number formats that a file may refer to by id alone. The other built-in formats are dates, or depend on the
 * reader's country.
 */
const BUILT_IN: Record<string, string> = {
  2: "0.00",
  3: "#,##0",
  4: "#,##0.00",
  9: "0%",
  10: "0.00%",
  46: "[h]:mm:ss",
};
/** Excel shows this many significant digits. Any further digits are rounding noise from binary fractions. */
const DIGITS = 15;
const DAYS_FROM_1900_TO_1904 = 1462;
const NUMBER = /\d[\d,]*(?:\.\d*)?|\.\d+/g;

export const plainNumber = (value: number) => String(Number(value.toPrecision(DIGITS)));

export function plainDate(date: Date): string {
  const moment = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString().slice(0, 19);
  const [day = "", time = ""] = moment.replace(/:00$/, "").split("T");
  // A time of day is stored as a moment on the day before Excel's calendar begins.
  return day.startsWith("1899") ? time : time === "00:00" ? day : `${day} ${time}`;
}

/**
 * Reads the number formats, errors and merged cells, which read-excel-file leaves out. The returned function goes
 * through one sheet and returns its merged cells. It calls `take` for each formatted number, and `takeError` for each
 * cell that shows an error.
 */
export async function formatsIn(zip: JSZip) {
  const [targets, paths, codes] = [new Map(), new Map(), new Map(Object.entries(BUILT_IN))];
  let epoch = 0;
  await eachElement(zip, "xl/_rels/workbook.xml.rels", (_, { Id, Target = "" }) => {
    targets.set(Id, Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`);
  });
  await eachElement(zip, "xl/workbook.xml", (path, attributes) => {
    if (/^(1|true)$/.test(attributes.date1904 ?? "")) epoch = DAYS_FROM_1900_TO_1904;
    const link = Object.keys(attributes).find((name) => name.endsWith(":id")) ?? "";
    if (path === "sheets/sheet") paths.set(attributes.name, targets.get(attributes[link]));
  });
  const styles: (Show | undefined)[] = [];
  await eachElement(zip, "xl/styles.xml", (path, { numFmtId = "", formatCode = "" }) => {
    if (path === "numFmts/numFmt") codes.set(numFmtId, formatCode);
    if (path === "cellXfs/xf") styles.push(showerOf(codes.get(numFmtId), epoch));
  });
  return async (sheet: string, take: Take, takeError?: Take): Promise<Merge[]> => {
    const merges: Merge[] = [];
    let value = "";
    await eachElement(zip, paths.get(sheet) ?? "", (path, { r = "", s = "0", t = "n", ref = "" }, text) => {
      if (path === "c/v") value = text;
      else if (path === "row/c") {
        const show = styles[Number(s)];
        if (show && value && t === "n") take(...placeOf(r), show(Number(value)));
        if (t === "e") takeError?.(...placeOf(r), value);
        value = "";
      } else if (path === "mergeCells/mergeCell") {
        const [first = "", last = first] = ref.split(":");
        const [[top, left], [bottom]] = [placeOf(first), placeOf(last)];
        merges.push({ top, left, bottom });
      }
    });
    return merges;
  };
}

/** Calls `take` as each element ends. `path` is its parent's name and its own, such as `row/c`. */
async function eachElement(
  zip: JSZip,
  part: string,
  take: (path: string, attributes: Attributes, text: string) => void,
) {
  const parser = new SaxesParser({ position: false, xmlns: false });
  const open: string[] = [];
  let text = "";
  parser.on("opentag", ({ name }) => {
    open.push(name.slice(name.indexOf(":") + 1));
    text = "";
  });
  parser.on("text", (piece) => {
    text += piece;
  });
  parser.on("closetag", ({ attributes }) => {
    const name = open.pop();
    take(`${open.at(-1)}/${name}`, attributes, text);
  });
  parser.write((await zip.file(part)?.async("string")) ?? "");
}

/** The row and the column of an address such as `AB12`. */
function placeOf(address: string): [number, number] {
  const letters = address.replace(/\d+$/, "");
  const column = [...letters].reduce((sum, letter) => 26 * sum + Number.parseInt(letter, 36) - 9, 0);
  return [Number(address.slice(letters.length)) - 1, column - 1];
}

/**
 * Returns the function that shows numbers in a format. The format may add a sign, a unit or zeros, but it may not round
 * or hide the value.
 */
function showerOf(original: string | undefined, epoch: number): Show | undefined {
  // The country in a code such as `[$€-407]` is removed, because that country may write 1,200 as 1.200.
  const code = original?.replace(/\[\$([^\]-]*)-[^\]]*\]/g, (_, sign) => (sign ? `[$${sign}]` : ""));
  if (!code || /^general$/i.test(code) || !isValidFormat(code)) return undefined;
  const { type, isDate, isPercent, scale } = getFormatInfo(code);
  if (/\[(h+|m+|s+)\]/i.test(code)) return (value) => format(code, value, { nbsp: false });
  if (isDate) {
    return (value) => {
      if (value >= 0 && value < 1) return format("hh:mm:ss", value).replace(/:00$/, "");
      const [year = 0, month = 1, ...rest] = dateFromSerial(value + epoch);
      const date = new Date(Date.UTC(year, month - 1, ...rest));
      return value < 0 || Number.isNaN(date.getTime()) ? plainNumber(value) : plainDate(date);
    };
  }
  if (scale < 1 || type === "fraction" || type === "scientific") return plainNumber;
  return (value) => {
    // A format may show a negative number in red or in brackets. Neither survives as text, so a minus is always used.
    const shown = format(code, Math.abs(value), { nbsp: false }).trim();
    const [figure, ...others] = shown.match(NUMBER) ?? [];
    if (!figure) return plainNumber(value);
    // A format with several groups of digits is for a code, such as a telephone number.
    if (others.length) return Number.isInteger(value) && value >= 0 ? shown : plainNumber(value);
    const exact = Math.abs(value) * (isPercent ? 100 : 1);
    const isClose = Math.abs(Number(figure.replaceAll(",", "")) - exact) <= (exact < 1 ? 1e-12 : 0.00501);
    const full = () =>
      exact.toLocaleString("en-US", { maximumSignificantDigits: DIGITS, useGrouping: figure.includes(",") });
    return (value < 0 ? "-" : "") + (isClose ? shown : shown.replace(figure, full));
  };
}
