import { existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { PlenumError } from "../../contracts/errors.ts";
import type { Environment } from "../settings.ts";
import { type Download, downloadedFile } from "./download.ts";
import { type Hub, PART } from "./hub.ts";
import { isHubAddress, parseHubAddress } from "./hub-address.ts";

/** The size is stated here because Plenum offers the download before it asks the hub anything. */
export const DEFAULT_MODEL = {
  name: "SmolLM3-3B",
  address: "hf:ggml-org/SmolLM3-3B-GGUF/SmolLM3-Q4_K_M.gguf",
  bytes: 1.9e9,
  /** The memory for the weights and one conversation. */
  memoryBytes: 2.6e9,
  licence: "Apache-2.0",
};

export type ChosenModel = { name: string } & ({ file: string; download?: never } | { download: Download });

/** The model that `PLENUM_MODEL` names. Where it is not set, the default model if that has been downloaded. */
export function chooseModel(env: Environment): ChosenModel | undefined {
  const given = env.PLENUM_MODEL?.trim();
  if (!given) {
    const download = defaultDownload(env);
    return downloadedFile(download) && hasEngine() ? { name: DEFAULT_MODEL.name, download } : undefined;
  }
  if (given.toLowerCase() === "none") return undefined;
  const chosen = modelNamed(given, env);
  if (hasEngine()) return chosen;
  throw new PlenumError(
    "bad_settings",
    "PLENUM_MODEL needs the package node-llama-cpp, which is optional because it takes up to 800 MB. " +
      "Add it to this project with: npm install node-llama-cpp",
  );
}

function modelNamed(given: string, env: Environment): ChosenModel {
  if (given.toLowerCase() === "embedded") return { name: DEFAULT_MODEL.name, download: defaultDownload(env) };
  if (isHubAddress(given)) {
    const download = downloadOf(given, env);
    const { repository, path, tag } = download.address;
    const name = path ? nameOf(path) : [basename(repository).replace(/-gguf$/i, ""), tag].filter(Boolean).join("-");
    return { name, download };
  }
  // The URL is not repeated, since it may hold a key.
  if (/^https?:\/\//i.test(given)) {
    throw new PlenumError(
      "bad_settings",
      "PLENUM_MODEL is a link, but not to huggingface.co. A model server's address belongs in OPENAI_BASE_URL. " +
        "For a mirror of the hub, set HF_ENDPOINT to it and PLENUM_MODEL to hf:OWNER/REPOSITORY/FILE.gguf. " +
        "From any other site, download the GGUF file and give its path.",
    );
  }
  const file = pathOf(given);
  if (existsSync(file) && statSync(file).isFile()) return { name: nameOf(file), file };
  const problem = existsSync(file)
    ? "which is not a file. If it is a folder, add the name of a GGUF file in it."
    : `and there is no file ${file}. Set it to embedded, none, the path of a GGUF file, or an address on the hub, ` +
      "such as hf:OWNER/REPOSITORY:Q4_K_M. The name of a server's model belongs in OPENAI_MODEL.";
  throw new PlenumError("bad_settings", `PLENUM_MODEL is ${JSON.stringify(given)}, ${problem}`);
}

export const defaultDownload = (env: Environment): Download => downloadOf(DEFAULT_MODEL.address, env);

function downloadOf(text: string, env: Environment): Download {
  const address = parseHubAddress(text);
  const { repository, path, tag, revision } = address;
  const steps = [repository, path?.replace(/\.gguf$/i, "") ?? tag ?? "latest", revision].filter(Boolean);
  return {
    address,
    folder: join(modelsFolder(env), steps.join("/").replaceAll("/", "--")),
    // Someone who downloads nothing is not stopped by a bad HF_ENDPOINT.
    get hub() {
      return hubOf(env);
    },
  };
}

function hubOf(env: Environment): Hub {
  const url = URL.parse(env.HF_ENDPOINT?.trim() || "https://huggingface.co");
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new PlenumError("bad_settings", "HF_ENDPOINT must be a URL that starts with http:// or https://.");
  }
  return { endpoint: (url.origin + url.pathname).replace(/\/+$/, ""), token: env.HF_TOKEN?.trim() || undefined };
}

/** The folder belongs to the machine, so it is read from `process.env` even when other settings are given in code. */
export function modelsFolder(env: Environment): string {
  const { PLENUM_MODEL_DIR: own, XDG_CACHE_HOME: cache } = { ...process.env, ...env };
  return pathOf(own?.trim() || join(cache || "~/.cache", "plenum", "models"));
}

/** No shell expands the `~` of a path in .env, and the `set` of Windows keeps the quotes around one. */
const pathOf = (given: string) => resolve(given.replace(/^"(.*)"$/, "$1").replace(/^~(?=[/\\])/, () => homedir()));

const nameOf = (path: string) =>
  basename(path)
    .replace(PART, "")
    .replace(/\.gguf$/i, "");

export function hasEngine(): boolean {
  try {
    return Boolean(createRequire(import.meta.url).resolve("node-llama-cpp"));
  } catch {
    return false;
  }
}
