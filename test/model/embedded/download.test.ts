import { randomBytes } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { chooseModel } from "../../../model/embedded/choose-model.ts";
import { downloadModel, isIntact, partialBytes } from "../../../model/embedded/download.ts";
import { freePort } from "../../support/free-port.ts";
import { DEFAULT_FILE, startHub } from "../../support/model-hub.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const WEIGHTS = randomBytes(300_000);

async function setUp(env = {}, files: Record<string, Buffer> = { [DEFAULT_FILE]: WEIGHTS }) {
  const hub = await startHub(files);
  const settings = {
    PLENUM_MODEL: "embedded",
    PLENUM_MODEL_DIR: temporaryFolder(),
    HF_ENDPOINT: `${hub.url}/`,
    ...env,
  };
  return { hub, download: chooseModel(settings).download };
}

const holdsWeights = (path: string) => readFileSync(path).equals(WEIGHTS);
const breakAfter = (bytes: number) => (response, body) =>
  body.length <= bytes ? response.end(body) : response.write(body.subarray(0, bytes), () => response.socket.end());

test("downloads from HF_ENDPOINT with progress, and never asks the hub again", async () => {
  const { hub, download } = await setUp({ HF_TOKEN: "hf_secret" });
  const progress = [];
  const path = await downloadModel(download, (step) => progress.push(step));
  expect(holdsWeights(path)).toBe(true);
  expect(progress.slice(-2)).toEqual(["downloading", "checking"].map((step) => ({ step, done: 3e5, total: 3e5 })));
  expect(hub.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer hf_secret", "Bearer hf_secret"]);
  expect(hub.fetches.map(({ headers }) => headers.authorization)).toEqual([undefined]);

  expect(await downloadModel(download)).toBe(path);
  expect(hub.requests).toHaveLength(2);
  expect(await isIntact(download)).toBe(true);
  appendFileSync(path, "x");
  expect(await isIntact(download)).toBe(false);
});

test("goes on from where a connection broke, however often", async () => {
  const { hub, download } = await setUp();
  hub.send = breakAfter(60_000);
  expect(holdsWeights(await downloadModel(download))).toBe(true);
  expect(hub.fetches.length).toBeGreaterThanOrEqual(5);
});

test.each([true, false])("a later run finishes a download that stopped (ranges: %s)", async (takesRanges) => {
  const { hub, download } = await setUp();
  hub.send = (response, body) => {
    hub.status = 503;
    response.write(body.subarray(0, 100_000));
    expect
      .poll(() => partialBytes(download))
      .toBe(100_000)
      .then(() => response.destroy());
  };
  await expect(downloadModel(download)).rejects.toThrow(/stopped at .*HTTP 503.*Run the command again/);
  expect(existsSync(download.folder)).toBe(false);

  Object.assign(hub, { status: undefined, takesRanges, send: (response, body) => response.end(body) });
  expect(holdsWeights(await downloadModel(download))).toBe(true);
  expect(hub.fetches.at(-1).headers.range).toBe("bytes=100000-");
});

test("a file that arrives changed is deleted, and the next run gets it whole", async () => {
  const { hub, download } = await setUp();
  hub.send = (response, body) => response.end(hub.fetches.length > 1 ? body : Buffer.from(body).fill(0, 10, 20));
  await expect(downloadModel(download)).rejects.toThrow(/arrived damaged.*Run the command again/);
  expect([existsSync(download.folder), partialBytes(download)]).toEqual([false, 0]);
  expect(holdsWeights(await downloadModel(download))).toBe(true);
});

test("a mirror that tells no checksum may give a GGUF file, but not a web page", async () => {
  const files = { [DEFAULT_FILE]: Buffer.from("<html>Sign in</html>") };
  const { hub, download } = await setUp({}, files);
  hub.isPlain = true;
  await expect(downloadModel(download)).rejects.toThrow("arrived damaged");
  files[DEFAULT_FILE] = Buffer.from("GGUF and weights");
  expect(readFileSync(await downloadModel(download), "utf8")).toBe("GGUF and weights");
});

test("a tag names its file, and a split model comes with all its parts", async () => {
  const parts = ["big-00001-of-00002.gguf", "big-00002-of-00002.gguf"];
  const files = Object.fromEntries(parts.map((part) => [`us/big-GGUF/resolve/main/q8/${part}`, WEIGHTS]));
  const { hub, download } = await setUp({ PLENUM_MODEL: "hf:us/big-GGUF:Q8_0" }, files);
  hub.tags["us/big-GGUF/manifests/Q8_0"] = `q8/${parts[0]}`;
  expect(basename(await downloadModel(download))).toBe(parts[0]);
  expect(readdirSync(download.folder)).toEqual(expect.arrayContaining(parts));
});

test.each([
  [404, /has no ggml-org\/.*HTTP 404.*PLENUM_MODEL/],
  [401, /refused .*HTTP 401.*HF_TOKEN/],
  [403, /refused .*HTTP 403.*HF_ENDPOINT/],
  [429, /HTTP 429.*Try again later/],
])("HTTP %i has its cause and remedy", async (status, message) => {
  const { hub, download } = await setUp();
  hub.status = status;
  await expect(downloadModel(download)).rejects.toThrow(message);
});

test("a hub that cannot be reached is named, with the ways round it", async () => {
  const { download } = await setUp({ HF_ENDPOINT: `http://127.0.0.1:${await freePort()}` });
  await expect(downloadModel(download)).rejects.toThrow(/hub at http:.* cannot be reached .*ECONNREFUSED.*HF_ENDPOINT/);
});

test("too little disk is found before anything is fetched", async () => {
  const { hub, download } = await setUp();
  hub.headers["x-linked-size"] = "1000000000000000";
  await expect(downloadModel(download)).rejects.toThrow(/needs 1000000\.0 GB in .* is free\. .*PLENUM_MODEL_DIR/);
  expect(hub.fetches).toEqual([]);
});

test.runIf(existsSync("/dev/full"))("a disk that fills up meanwhile is not taken for a broken connection", async () => {
  const { hub, download } = await setUp();
  mkdirSync(`${download.folder}.partial`);
  symlinkSync("/dev/full", join(`${download.folder}.partial`, basename(DEFAULT_FILE)));
  await expect(downloadModel(download)).rejects.toThrow(/cannot be saved .*no space left.*PLENUM_MODEL_DIR/);
  expect(hub.fetches).toHaveLength(1);
});

test("a folder that cannot be made is named", async () => {
  const file = join(temporaryFolder(), "taken");
  writeFileSync(file, "");
  const { download } = await setUp({ PLENUM_MODEL_DIR: join(file, "models") });
  await expect(downloadModel(download)).rejects.toThrow(/cannot be saved in .*taken.*PLENUM_MODEL_DIR/);
});
