import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findFiles, folderOfPaths, folderOnDisk } from "../../../cases/batch/find-files.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const MAC = "청구/김민수".normalize("NFD");
const PATHS = [
  `${MAC}/${"견적.txt".normalize("NFD")}`,
  `${MAC}/.DS_Store`,
  `${MAC}/photos/a.txt`,
  "Kim, J/b.txt",
  "c.txt",
  ".env",
];

function onDisk(paths = PATHS) {
  const top = temporaryFolder(
    Object.fromEntries([...paths.map((path) => `month/${path}`), "private.txt"].map((path) => [path, "Text."])),
  );
  return folderOnDisk(join(top, "month"));
}

const kinds = [
  ["on disk", onDisk],
  ["in a browser", (paths = PATHS) => folderOfPaths(paths)],
];

test.each(kinds)("finds a Mac's folder by the name that Windows gives it, %s", (_, open) => {
  expect(findFiles(open(), ".\\청구\\김민수\\")).toEqual([
    { path: PATHS[2], name: "김민수/photos/a.txt" },
    { path: PATHS[0], name: "김민수/견적.txt" },
  ]);
});

test.each(kinds)("takes several paths in one cell, each file once, %s", (_, open) => {
  const folder = open();
  for (const cell of ["kim, j\nC.TXT", "Kim, J; c.txt; c.txt;", '"Kim, J"\n\nc.txt']) {
    expect(findFiles(folder, cell).map(({ name }) => name)).toEqual(["Kim, J/b.txt", "c.txt"]);
  }
  expect(findFiles(folder, "c.txt, 청구/김민수/photos")).toHaveLength(2);
});

test.each(kinds)("reaches nothing outside the folder, and no hidden file, %s", (_, open) => {
  const folder = open();
  for (const cell of ["../private.txt", "청구\\..\\..\\private.txt", "C:\\claims", "\\\\share\\claims", "c.txt; .."]) {
    expect(() => findFiles(folder, cell)).toThrow("leads out of the sheet's folder");
  }
  expect(() => findFiles(folder, ".env")).toThrow("There is no file");
  expect(() => findFiles(folder, "청구/..")).toThrow("whole folder");
  const many = open(Array.from({ length: 51 }, (_, at) => `many/${at}.txt`));
  expect(() => findFiles(many, "many")).toThrow("MAX_UPLOAD_FILES");
});

test("on disk, a whole path works only inside the folder, and so does a link", () => {
  const { root } = onDisk();
  symlinkSync(join(root, "../private.txt"), join(root, "Kim, J/link.txt"));
  symlinkSync(join(root, "c.txt"), join(root, "same.txt"));
  mkdirSync(join(root, "empty"));
  mkdirSync(join(root, "loop"));
  symlinkSync(join(root, "loop"), join(root, "loop/again"));
  const find = (cell) => () => findFiles(folderOnDisk(root), cell);
  expect(find(`${join(root, "c.txt")}\nsame.txt`)()).toHaveLength(2);
  expect(find(join(root, "../private.txt"))).toThrow("leads out");
  expect(find("Kim, J")).toThrow('"Kim, J/link.txt" leads out');
  expect(find("empty")).toThrow("holds no files");
  expect(find("loop")).toThrow("leads back");
});
