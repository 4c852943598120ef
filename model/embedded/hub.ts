// The part of the Hugging Face hub's API that a download needs. node-llama-cpp has a downloader of its own, but it
// verifies no checksum and ignores HTTPS_PROXY.
import { z } from "zod";
import { messageOf, PlenumError } from "../../contracts/errors.ts";
import { parseJson } from "../find-json.ts";
import { CERTIFICATE_REMEDY, isCertificateError, networkFetch } from "../network-fetch.ts";
import type { HubAddress } from "./hub-address.ts";

const MAX_REDIRECTS = 5;
const ANSWER_MS = 30_000;
/** How llama.cpp names the files of a model that is split. */
export const PART = /-\d{5}-of-(\d{5})(?=\.gguf$)/i;
const Manifest = z.object({ ggufFile: z.object({ rfilename: z.string().endsWith(".gguf") }) });

export interface Hub {
  /** The hub's address, with no slash at its end. */
  endpoint: string;
  token: string | undefined;
}

export interface HubFile {
  url: string;
  name: string;
  bytes: number;
  /** A mirror may not report the checksum. */
  sha256: string | undefined;
}

/** The model's files in order: one, unless it is split. */
export async function listFiles(hub: Hub, address: HubAddress): Promise<HubFile[]> {
  const { repository, revision = "main" } = address;
  const path = address.path ?? (await pathOfTag(hub, address));
  const count = PART.exec(path)?.[1];
  const files: HubFile[] = [];
  for (let part = 1; part <= Number(count ?? 1); part++) {
    const steps = path.replace(PART, `-${String(part).padStart(5, "0")}-of-${count}`).split(/[/\\]/);
    const url = `${hub.endpoint}/${repository}/resolve/${revision}/${steps.map(encodeURIComponent).join("/")}`;
    const { headers } = await askHub(hub, url, { method: "HEAD" });
    const bytes = Number(headers.get("x-linked-size") ?? headers.get("content-length"));
    if (!(bytes > 0)) throw hubError(hub, `does not tell the size of ${path}. Check HF_ENDPOINT.`);
    // The ETag of the store behind the hub may look the same, but is another hash.
    const sha256 = /\b[0-9a-f]{64}\b/.exec(headers.get("x-linked-etag") ?? "")?.[0];
    files.push({ url, name: steps.at(-1) as string, bytes, sha256 });
  }
  return files;
}

async function pathOfTag(hub: Hub, { repository, tag = "latest" }: HubAddress): Promise<string> {
  // The hub names the GGUF file only to this user agent.
  const headers = { "user-agent": "llama-cpp" };
  const response = await askHub(hub, `${hub.endpoint}/v2/${repository}/manifests/${tag}`, { headers });
  const manifest = Manifest.safeParse(parseJson(await response.text()));
  if (manifest.success) return manifest.data.ggufFile.rfilename;
  throw hubError(hub, `names no GGUF file in ${repository}. Set PLENUM_MODEL to hf:OWNER/REPOSITORY/FILE.gguf.`);
}

/**
 * Follows redirects, except for a HEAD whose reply already gives the file's size. The token is sent only to the hub
 * itself.
 */
export async function askHub(
  hub: Hub,
  first: string,
  { method, headers, signal = AbortSignal.timeout(ANSWER_MS) }: RequestInit = {},
): Promise<Response> {
  let url = new URL(first);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const login = hub.token && url.origin === new URL(hub.endpoint).origin && { authorization: `Bearer ${hub.token}` };
    const response = await networkFetch(url, { method, signal, headers: { ...headers, ...login } }).catch((error) => {
      const remedy = isCertificateError(error.code)
        ? CERTIFICATE_REMEDY
        : "Check the connection and HTTPS_PROXY, set HF_ENDPOINT to a mirror, or set PLENUM_MODEL to a GGUF file that you have.";
      const problem = `cannot be reached (${url.host}: ${messageOf(error) || error.code}). ${remedy}`;
      throw hubError(hub, problem, "model_unreachable");
    });
    if (response.ok) return response;
    await response.body?.cancel();
    const location = response.status < 400 && response.headers.get("location");
    if (!location) throw refusal(hub, first, response.status);
    if (method === "HEAD" && response.headers.has("x-linked-size")) return response;
    url = new URL(location, url);
  }
  throw hubError(hub, "redirects without end. Check HF_ENDPOINT.");
}

function refusal(hub: Hub, url: string, status: number): PlenumError {
  const what = `${url.slice(hub.endpoint.length + 1)} (HTTP ${status})`;
  if (status === 429 || status >= 500) return hubError(hub, `failed on ${what}. Try again later.`, "model_unreachable");
  if (status !== 401 && status !== 403) return hubError(hub, `has no ${what}. Check the address in PLENUM_MODEL.`);
  // The hub also answers 401 for a repository that does not exist.
  return hubError(
    hub,
    `refused ${what}. Check the address in PLENUM_MODEL. A gated or private model needs HF_TOKEN. ` +
      "If this network blocks the hub, set HF_ENDPOINT to a mirror, or PLENUM_MODEL to a GGUF file that you have.",
  );
}

const hubError = ({ endpoint }: Hub, problem: string, code: "bad_settings" | "model_unreachable" = "bad_settings") =>
  new PlenumError(code, `The model hub at ${endpoint} ${problem}`);
