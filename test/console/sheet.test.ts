import { expect, test } from "vitest";
import { filesBeside, sheetsAmong, withChosen } from "../../console/batch/sheet.ts";

const chosen = (...names) => names.map((name) => ({ name, file: new File([name], name) }));

/** The sheet, and the paths that its rows may name, after each of these picks in turn. */
function after(...picks) {
  const files = picks.reduce((all, names) => withChosen(all, chosen(...names)), []);
  const [sheet] = sheetsAmong(files);
  return [sheet.name, ...filesBeside({ sheet, files }).keys()];
}

const FOLDER = ["march/1/items.csv", "march/list.XLSX", "march/1/photo.jpg"];
const WHOLE = ["march/list.XLSX", "1/items.csv", "1/photo.jpg"];

test.each([
  ["a folder with a table among a row's files", [FOLDER], WHOLE],
  ["the same folder twice", [FOLDER, FOLDER], WHOLE],
  ["the sheet, and then its folder", [["list.XLSX"], FOLDER], WHOLE],
  ["a folder, and then its mended sheet", [FOLDER, ["list.XLSX"]], WHOLE],
  ["the sheet, and then a folder beside it", [["list.csv"], ["files/1/a.pdf"]], ["list.csv", "files/1/a.pdf"]],
  ["one sheet in place of another", [["a.csv"], ["b.csv"]], ["b.csv"]],
  ["one month's folder in place of another's", [FOLDER, ["may/list.csv", "may/1/a.pdf"]], ["may/list.csv", "1/a.pdf"]],
  ["a folder, and then its sheet under a new name", [FOLDER, ["v2.csv"]], ["march/v2.csv", ...WHOLE.slice(1)]],
  ["the sheet, and then a row's folder with a table", [["list.csv"], ["1/items.csv"]], ["list.csv", "1/items.csv"]],
])("%s", (_, picks, expected) => {
  expect(after(...picks)).toEqual(expected);
});
