import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { configureModels } from "../../../model/configure-models.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const DOWNLOADED = { "ggml-org--SmolLM3-3B-GGUF--SmolLM3-Q4_K_M/SmolLM3-Q4_K_M.gguf": "weights" };
const nameOf = async (env, own?) => (await configureModels(env))(own)?.name ?? null;

test("the default is used unasked only once it is downloaded, and neither against none nor a server", async () => {
  expect(await nameOf({})).toBeNull();
  const env = { PLENUM_MODEL_DIR: temporaryFolder(DOWNLOADED) };
  expect(await nameOf(env)).toBe("SmolLM3-3B");
  expect(await nameOf({ ...env, HF_ENDPOINT: "nonsense" })).toBe("SmolLM3-3B");
  expect(await nameOf({ ...env, PLENUM_MODEL: "none" })).toBeNull();
  const server = { OPENAI_BASE_URL: "http://127.0.0.1:1/v1", OPENAI_MODEL: "served" };
  expect(await nameOf({ ...env, ...server, PLENUM_MODEL: "missing.gguf" })).toBe("served");
});

test("a specialist that names another model does not get the embedded one", async () => {
  const env = { PLENUM_MODEL: "embedded" };
  expect([await nameOf(env, { model: "SmolLM3-3B" }), await nameOf(env, { model: "gpt" })]).toEqual([
    "SmolLM3-3B",
    null,
  ]);
});

test("a model is named by its file, or by its repository and tag", async () => {
  expect(await nameOf({ PLENUM_MODEL: join(temporaryFolder({ "my 7B.gguf": "" }), "my 7B.gguf") })).toBe("my 7B");
  expect(await nameOf({ PLENUM_MODEL: "hf:us/Big-GGUF@v2/q4/big-9B-00001-of-00002.gguf" })).toBe("big-9B");
  expect(await nameOf({ PLENUM_MODEL: `"${join(temporaryFolder({ "a b.gguf": "" }), "a b.gguf")}"` })).toBe("a b");
  expect(await nameOf({ PLENUM_MODEL: "https://huggingface.co/us/Big-GGUF/blob/main/big.gguf" })).toBe("big");
  expect(await nameOf({ PLENUM_MODEL: " hf:us/Big-9B-GGUF:Q4_K_M " })).toBe("Big-9B-Q4_K_M");
});

test.each([
  [{ PLENUM_MODEL: "embeded" }, /"embeded", and there is no file .*Set it to embedded, none/],
  [{ PLENUM_MODEL: import.meta.dirname }, /not a file\. If it is a folder/],
  [{ PLENUM_MODEL: join(import.meta.filename, "model.gguf") }, /there is no file/],
  [{ PLENUM_MODEL: "llama3.2:3b" }, /belongs in OPENAI_MODEL/],
  [{ PLENUM_MODEL: "http://127.0.0.1:1/v1?key=secret" }, /^(?!.*secret).*belongs in OPENAI_BASE_URL/],
  [{ PLENUM_MODEL: "hf:SmolLM3" }, /no model's address/],
  [{ PLENUM_MODEL: "hf:us/big/../../other.gguf" }, /no model's address/],
  [{ PLENUM_MODEL: "hf:us/big/model.safetensors" }, /no model's address/],
  [{ PLENUM_MODEL: "embedded", PLENUM_THREADS: "all" }, /PLENUM_THREADS is "all"/],
])("%j is refused", (env, message) => expect(configureModels(env)).rejects.toThrow(message));

test("a machine with too little memory is told so before the default is downloaded", async () => {
  const limit = vi.spyOn(process, "constrainedMemory").mockReturnValue(2e9);
  onTestFinished(() => limit.mockRestore());
  const model = (await configureModels({ PLENUM_MODEL: "embedded", HF_ENDPOINT: "never asked" }))();
  await expect(model.window()).rejects.toThrow(
    /needs 3\.\d GB of memory, and this machine has 2\.0 GB\. .*smaller model/,
  );
});
