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
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { firstEvidence } from "../../../documents/search/first-evidence.ts";
import { MAX_CACHED_FILES } from "../../../documents/search/index-cache.ts";
import { searchPassages } from "../../../documents/search/search-passages.ts";
import { openLibraries } from "../../../team-files/open-libraries.ts";

let folder: string;
const write = (path, content) => {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
};
const cacheFiles = () => readdirSync(join(folder, "data/indexes")).map((name) => join(folder, "data/indexes", name));
const sources = async (library, query) => (await library.search(query, 5)).map(({ source }) => source);
const LONG = Array.from({ length: 3000 }, (_, at) => `Rule ${at} is about item${at} and nothing else.`).join("\n\n");

async function open(documents = ["docs"], opener = openLibraries) {
  const specialists = [{ name: "legal", where: "legal.md", settings: { documents } }];
  return (await opener({ where: "team.yaml", folder, settings: {}, specialists }, [])).get("legal");
}

async function openInNewStart() {
  vi.resetModules();
  return open(["docs"], (await import("../../../team-files/open-libraries.ts")).openLibraries);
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
  expect(await sources(await open(), query)).toEqual(expected);
});

test("a long query finds what its rare words name", async () => {
  const filler = Array.from({ length: 5000 }, (_, at) => `filler${at}`).join(" ");
  expect(await sources(await open(), `${filler} jewels`)).toEqual(["docs/policy.md, Theft"]);
});

test("litter is skipped, and a file that is reached twice is read once", async () => {
  for (const name of [".DS_Store", "~$x.docx", "Thumbs.db", "desktop.ini", "policy.md~"]) write(`docs/${name}`, "\0");
  symlinkSync(join(folder, "docs"), join(folder, "docs/loop"), "junction");
  const { documents } = await open(["docs/policy.md", "docs"]);
  expect(documents.map(({ name }) => name)).toEqual(["docs/policy.md", "docs/more/約款.txt", "docs/more/약관.txt"]);
});

test("a file that is changed, added or removed is noticed, and a library in use stays as it was", async () => {
  const first = await open();
  expect((await open()).documents[0]).toBe(first.documents[0]);
  write("docs/policy.md", "Hail is covered.");
  expect(await sources(await open(), "hail pipes")).toEqual(["docs/policy.md"]);
  expect((await open()).documents.at(-1).hash).not.toBe(first.documents.at(-1).hash);
  expect(await sources(first, "pipes")).toEqual(["docs/policy.md, Water"]);
  write("docs/new.txt", "Hail.");
  rmSync(join(folder, "docs/policy.md"));
  expect(await sources(await open(), "hail")).toEqual(["docs/new.txt"]);
});

test("a listed path that does not exist is an error that names it", async () => {
  await expect(open(["gone.md"])).rejects.toThrow(/legal\.md: documents: .*gone\.md: no such file/);
});

test("files that cannot be read are named on every turn, and the others are still searched", async () => {
  write("docs/broken.pdf", "%PDF-1.4 and no more");
  symlinkSync(join(folder, "nowhere"), join(folder, "docs/link.md"), "junction");
  for (const library of [await open(), await open(), await openInNewStart()]) {
    const asking = { library, attachments: [], request: "Pipes?", earlierRequests: [], window: 8192 };
    const { shared, notices } = await firstEvidence(asking);
    expect(shared).toHaveLength(4);
    expect(notices.map(({ kind, params }) => [kind, params.file])).toEqual([
      ["unread_pages", "docs/broken.pdf"],
      ["unread_pages", "docs/link.md"],
    ]);
    expect(JSON.stringify(notices)).not.toContain(folder);
  }
});

test("a later start uses what was stored, and rebuilds what is damaged", async () => {
  write("docs/long.txt", LONG);
  const search = async () => (await openInNewStart()).search("item2999 地震", 5);
  const found = await search();
  expect(found).toHaveLength(2);
  const stored = () => cacheFiles().map((file) => statSync(file).ino);
  const before = stored();
  expect(before).toHaveLength(2);
  expect(await search()).toEqual(found);
  expect(stored()).toEqual(before);

  const sizes = cacheFiles().map((file) => statSync(file).size);
  for (const file of cacheFiles()) writeFileSync(file, readFileSync(file).subarray(0, 5000));
  expect(await search()).toEqual(found);
  expect(cacheFiles().map((file) => statSync(file).size)).toEqual(sizes);
});

test("a large attachment is indexed once, with progress, and nothing of it is written to disk", async () => {
  const read = () => [{ name: "long.txt", passages: LONG.split("\n\n").map((text) => ({ source: "long.txt", text })) }];
  const onProgress = vi.fn();
  const search = async (query) =>
    (await searchPassages(read(), query, { limit: 5, onProgress })).map(({ text }) => text);
  const found = await Promise.all([search("item0"), search("item2999")]);
  expect(found.flat()).toEqual([LONG.split("\n").at(0), LONG.split("\n").at(-1)]);
  expect(await search("item1000")).toEqual(["Rule 1000 is about item1000 and nothing else."]);
  expect(onProgress.mock.calls.flat()).toEqual(
    [0, 1000, 2000, 3000].map((done) => ({ file: "long.txt", done, total: 3000 })),
  );
  expect(readdirSync(folder)).toEqual(["docs"]);
});

test("it works where nothing can be stored", async () => {
  write("data", "a file, not a folder");
  expect(await sources(await open(), "pipes")).toEqual(["docs/policy.md, Water"]);
});

test("stored files do not pile up", async () => {
  for (let count = 0; count < MAX_CACHED_FILES + 5; count++) write(`data/indexes/${count}`, "");
  await open();
  expect(cacheFiles()).toHaveLength(MAX_CACHED_FILES);
});
