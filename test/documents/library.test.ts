import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { MAX_CACHED_LIBRARIES } from "../../documents/search/index-cache.ts";
import { openLibrary } from "../../documents/search/library.ts";

let folder: string;
const write = (path, content) => {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
};
const cacheFiles = () => readdirSync(join(folder, "data/indexes")).map((name) => join(folder, "data/indexes", name));
const sources = (library, query) => library.search(query, 5).map(({ source }) => source);

async function openInNewStart() {
  vi.resetModules();
  return (await import("../../documents/search/library.ts")).openLibrary(folder, ["docs"]);
}

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "plenum-library-"));
  vi.stubEnv("PLENUM_DATA_DIR", join(folder, "data"));
  write("docs/policy.md", "# Water\nBurst pipes are covered.\n# Theft\nJewels up to $2,500, in a café too.");
  write("docs/more/約款.txt", "地震による損害は補償しません。");
  write("docs/more/약관.txt", "도난은 경찰에 신고해야 합니다.");
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

test.each([
  ["Is a bursting pipe covered?", ["docs/policy.md, Water"]],
  ["２５００", ["docs/policy.md, Theft"]],
  ["CAFE", ["docs/policy.md, Theft"]],
  ["地震の場合", ["docs/more/約款.txt"]],
  ["도난을 당했어요", ["docs/more/약관.txt"]],
  ["what is the constructor of __proto__", []],
  ["", []],
])("%j finds %j", async (query, expected) => {
  expect(sources(await openLibrary(folder, ["docs"]), query)).toEqual(expected);
});

test("a long query finds what its rare words name", async () => {
  const filler = Array.from({ length: 5000 }, (_, at) => `filler${at}`).join(" ");
  expect(sources(await openLibrary(folder, ["docs"]), `${filler} jewels`)).toEqual(["docs/policy.md, Theft"]);
});

test("litter is skipped, and a file that is reached twice is read once", async () => {
  for (const name of [".DS_Store", "~$x.docx", "Thumbs.db", "desktop.ini", "policy.md~"]) write(`docs/${name}`, "\0");
  symlinkSync(join(folder, "docs"), join(folder, "docs/loop"), "junction");
  const { documents } = await openLibrary(folder, ["docs/policy.md", "docs"]);
  expect(documents.map(({ name }) => name)).toEqual(["docs/policy.md", "docs/more/約款.txt", "docs/more/약관.txt"]);
});

test("it is the same object until a file is changed, added or removed", async () => {
  const open = () => openLibrary(folder, ["docs"]);
  const [first, second] = await Promise.all([open(), open()]);
  expect(second).toBe(first);
  expect(await open()).toBe(first);
  write("docs/policy.md", "Hail is covered.");
  expect(sources(await open(), "hail pipes")).toEqual(["docs/policy.md"]);
  expect((await open()).documents.at(-1).hash).not.toBe(first.documents.at(-1).hash);
  expect(sources(first, "pipes")).toEqual(["docs/policy.md, Water"]);
  write("docs/new.txt", "Hail.");
  rmSync(join(folder, "docs/policy.md"));
  expect(sources(await open(), "hail")).toEqual(["docs/new.txt"]);
});

test("a missing or unreadable file is an error that names it", async () => {
  await expect(openLibrary(folder, ["gone.md"])).rejects.toThrow(/gone\.md: no such file/);
  write("docs/photo.png", "x");
  await expect(openLibrary(folder, ["docs"])).rejects.toThrow(/docs\/photo\.png: this type/);
});

test("a later start uses the stored index", async () => {
  const first = await openInNewStart();
  const { ino } = statSync(cacheFiles()[0]);
  expect((await openInNewStart()).search("pipes 地震", 5)).toEqual(first.search("pipes 地震", 5));
  expect(statSync(cacheFiles()[0]).ino).toBe(ino);
});

test.each([
  ["cut short", (bytes) => bytes.subarray(0, 100)],
  ["outdated", (bytes) => gzipSync(JSON.stringify({ ...JSON.parse(`${gunzipSync(bytes)}`), format: 0, index: {} }))],
])("an index that is %s is rebuilt", async (_, spoil) => {
  await openInNewStart();
  const [file] = cacheFiles();
  const good = readFileSync(file);
  writeFileSync(file, spoil(good));
  expect(sources(await openInNewStart(), "pipes")).toEqual(["docs/policy.md, Water"]);
  expect(readFileSync(file)).toEqual(good);
});

test("it works where the index cannot be stored", async () => {
  write("data", "a file, not a folder");
  expect(sources(await openLibrary(folder, ["docs"]), "pipes")).toEqual(["docs/policy.md, Water"]);
});

test("stored indexes do not pile up", async () => {
  for (let count = 0; count < MAX_CACHED_LIBRARIES + 5; count++) write(`data/indexes/${count}`, "");
  await openLibrary(folder, ["docs"]);
  expect(cacheFiles()).toHaveLength(MAX_CACHED_LIBRARIES);
});
