import { z } from "zod";
import { PlenumError } from "../contracts/errors.ts";
import type { Endpoint } from "../contracts/team.ts";
import { type Address, fetchFrom, parseAddress } from "./address.ts";
import { FAULTS, Fault, faultOfError, faultOfReply, remedyFor } from "./fault.ts";
import { isRecord, parseJson } from "./find-json.ts";

const LIST_TIMEOUT_MS = 4000;
const WINDOW_TIMEOUT_MS = 2000;
const LOAD_TIMEOUT_MS = 300_000;
const MAX_NAMES_SHOWN = 12;

const Tokens = z.int().positive().optional().catch(undefined);
const Meta = z.object({ n_params: Tokens }).optional().catch(undefined);
const Entries = z.array(
  z.object({ id: z.string(), max_model_len: Tokens, context_length: Tokens, context_window: Tokens, meta: Meta }),
);
const ModelList = z.union([z.object({ data: Entries.nullable() }).transform(({ data }) => data ?? []), Entries]);
const LlamaProps = z.object({ default_generation_settings: z.object({ n_ctx: Tokens }), total_slots: Tokens });
const OllamaRunning = z.object({
  models: z.array(z.object({ name: z.string().optional(), model: z.string().optional(), context_length: Tokens })),
});
const Instance = z.object({ id: z.string().optional(), config: z.object({ context_length: Tokens }) });
const StudioModels = z.object({
  models: z.array(z.object({ key: z.string().optional(), loaded_instances: z.array(Instance).default([]) })),
});

async function get<Page>(address: Address, url: string, page: z.ZodType<Page>, timeoutMs: number): Promise<Page> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetchFrom(address, url, { signal });
    const body = await response.text();
    const value = parseJson(body);
    const result = page.safeParse(value);
    if (response.status === 200 && result.success) return result.data;
    if (response.status === 200 && isRecord(value) && !value.error) throw new Fault("misdirected", body);
    throw faultOfReply(response.status, body, response.headers);
  } catch (error) {
    throw signal.aborted ? new Fault("unreachable", `no reply in ${timeoutMs / 1000} s`) : faultOfError(error);
  }
}

const modelsAt = async (address: Address) =>
  (await get(address, `${address.baseUrl}/models`, ModelList, LIST_TIMEOUT_MS)).map(({ id }) => id);

/** The names of the server's models. Throws a `PlenumError` with the cause and the remedy. */
export async function listModels(endpoint: Endpoint): Promise<string[]> {
  const address = parseAddress(endpoint);
  return modelsAt(address).catch(({ kind, words }: Fault) => {
    const { code, what } = FAULTS[kind];
    throw new PlenumError(
      code,
      `The server at ${address.baseUrl} ${what} (${address.quote(words)}). ${remedyFor(kind)}`,
    );
  });
}

/** Returns a sentence that lists the server's models, to end an error with. It is empty if the server lists none. */
export const describeModels = async (address: Address): Promise<string> =>
  nameModels(address, await modelsAt(address).catch(() => []));

export function nameModels(address: Address, models: string[]): string {
  const names = models.slice(0, MAX_NAMES_SHOWN).map(address.quote);
  if (models.length > names.length) names.push(`and ${models.length - names.length} more`);
  return names.length ? ` The server has: ${names.join(", ")}.` : "";
}

/** Ollama adds ":latest" to a name, and Gemini puts "models/" before it. */
export const isSameModel = (listed: string | undefined, name: string): boolean =>
  listed === name || listed === `${name}:latest` || listed === `models/${name}`;

export interface ServerFacts {
  /** The window that the model is loaded with. */
  window?: number;
  /** Set for the two servers that load a model on first use, and may reload it with another window. */
  loader?: "ollama" | "lm-studio";
  /** How many requests llama.cpp serves at once, each with a cache of its own. */
  slots?: number;
  /** The number of the model's weights, which llama.cpp reports. */
  parameters?: number;
}

/** Asks for the model's window on each path where some kind of server reports it. */
export async function askServer(address: Address, name: string): Promise<ServerFacts> {
  const root = address.baseUrl.replace(/\/v1$/, "");
  const ask = <Page>(url: string, page: z.ZodType<Page>) =>
    get(address, url, page, WINDOW_TIMEOUT_MS).catch(() => undefined);
  const [llama, studio, ollama, list] = await Promise.all([
    ask(`${root}/props`, LlamaProps),
    ask(`${root}/api/v1/models`, StudioModels),
    ask(`${root}/api/ps`, OllamaRunning),
    ask(`${address.baseUrl}/models`, ModelList),
  ]);
  const instances = studio?.models.flatMap(({ key, loaded_instances }) =>
    loaded_instances.filter(({ id }) => id === name || key === name),
  );
  const listed = list?.find(({ id }) => isSameModel(id, name));
  const window =
    llama?.default_generation_settings.n_ctx ??
    instances?.[0]?.config.context_length ??
    ollama?.models.find((running) => isSameModel(running.name ?? running.model, name))?.context_length ??
    listed?.max_model_len ??
    listed?.context_length ??
    listed?.context_window;
  const loader = ollama ? "ollama" : studio && "lm-studio";
  return { window, loader, slots: llama?.total_slots, parameters: listed?.meta?.n_params };
}

/** Ollama reports a model's window only once the model is loaded, so this first sends an empty request to load it. */
export async function loadAndAskServer(address: Address, name: string): Promise<ServerFacts> {
  const facts = await askServer(address, name);
  if (facts.loader !== "ollama" || facts.window) return facts;
  const body = JSON.stringify({ model: name, stream: false });
  const url = `${address.baseUrl.replace(/\/v1$/, "")}/api/generate`;
  await fetchFrom(address, url, { method: "POST", body, signal: AbortSignal.timeout(LOAD_TIMEOUT_MS) })
    .then((response) => response.text())
    // The first real request reports a model that cannot be loaded.
    .catch(() => {});
  return { ...facts, window: (await askServer(address, name)).window };
}
