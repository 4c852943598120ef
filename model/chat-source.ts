import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { ChatOpenAI } from "@langchain/openai";
import { type Address, fetchFrom, hiding, parseAddress } from "./address.ts";
import type { ChatPlan, ChatSource, PreparedChat } from "./connection.ts";
import type { Engine } from "./embedded/engine.ts";
import { recordOf, stringOf } from "./find-json.ts";
import { networkFetch } from "./network-fetch.ts";

/**
 * Clients other than OpenAI's do not send these fields. Marking them as unsent keeps `concede` from blaming them for a
 * refusal.
 */
const NOT_SENT = { capField: "max_completion_tokens", effort: null, usage: false, stream: false } as const;

/** A model on an OpenAI-compatible server that the settings or a team name. */
export function serverSource(name: string, address: Address): ChatSource {
  // Without a dummy key, the client would take one from the environment. `fetchFrom` adds the real key later.
  const fields = { model: name, apiKey: "unused", configuration: { baseURL: address.baseUrl } };
  const load = () => loadOpenAI(fields, (url, init) => fetchFrom(address, url, init));
  return { name, address, provider: "openai", load, askable: true, isKnown: true };
}

export const EMBEDDED_ENDPOINT = "the embedded engine";

export const embeddedSource = (engine: Engine): ChatSource => ({
  name: engine.model.name,
  provider: "llama.cpp",
  address: withoutServer(EMBEDDED_ENDPOINT),
  async load() {
    const { EmbeddedChat } = await import("./embedded/embedded-chat.ts");
    return (plan) => ({ chat: new EmbeddedChat(engine, plan) });
  },
  engine,
  askable: false,
  isKnown: true,
});

const withoutServer = (baseUrl: string, key = "", secrets: string[] = []): Address => ({
  baseUrl,
  query: "",
  headers: {},
  fetch: networkFetch,
  ...hiding(key, secrets),
});

async function loadOpenAI(fields: object, send: typeof fetch, ownOptions?: object) {
  const { prepareOpenAI } = await import("./openai-chat.ts");
  return (plan: ChatPlan): PreparedChat => {
    const { chat, options } = prepareOpenAI(fields, fetchFor(plan, send), plan);
    return { chat: unlisted(chat), options: { ...ownOptions, ...options } };
  };
}

/**
 * Adapts a LangChain chat model that the user made in code. LangChain cannot set a token cap for one call, so each
 * request gets its own copy of a model whose class is in `KNOWN`. Any other model, even of a subclass, is used as it
 * is.
 */
export function givenSource(chat: BaseChatModel): ChatSource {
  const own = recordOf(chat);
  const givenAs = chat.constructor.name;
  const secrets = Object.keys(chat.lc_secrets ?? {}).map((field) => stringOf(own[field]));
  const source: ChatSource = {
    name: stringOf(own.model ?? own.modelName) || givenAs,
    provider: chat._llmType?.() ?? "langchain",
    address: withoutServer(`langchain:${givenAs}`, stringOf(own.apiKey), secrets),
    givenAs,
    load: async () => (plan) => withTools(chat, plan),
    dialect: { ...NOT_SENT, temperature: false, tools: !!chat.bindTools, schema: !!chat.bindTools },
    statedWindow: chat.profile?.maxInputTokens,
    askable: false,
    isKnown: false,
  };
  const known = KNOWN.get(givenAs)?.(chat, source);
  return known ? { ...source, isKnown: true, ...known } : source;
}

const KNOWN = new Map<string, (chat: BaseChatModel, source: ChatSource) => Partial<ChatSource>>([
  ["ChatOpenAI", fromOpenAI],
  ["ChatOpenAICompletions", fromOpenAI],
  ["ChatOpenAIResponses", fromOpenAI],
  ["ChatAnthropic", fromAnthropic],
  ["ChatOllama", fromOllama],
]);

function fromOpenAI(given: BaseChatModel): Partial<ChatSource> {
  const chat = given as ChatOpenAI;
  const { fields = chat.lc_kwargs, defaultOptions } = recordOf(chat);
  const { clientConfig: configuration, apiKey, maxTokens = 0 } = chat;
  const send = (configuration.fetch ?? networkFetch) as typeof fetch;
  const baseUrl = configuration.baseURL ?? "https://api.openai.com/v1";
  return {
    address: addressOf(chat, baseUrl, apiKey, send),
    load: () => loadOpenAI({ ...recordOf(fields), apiKey, configuration }, send, recordOf(defaultOptions)),
    dialect: {
      responses: "max_output_tokens" in chat.invocationParams(),
      stream: !chat.disableStreaming,
      usage: chat.streamUsage,
    },
    cap: maxTokens > 0 ? maxTokens : undefined,
    askable: !!configuration.baseURL,
  };
}

function fromAnthropic(chat: BaseChatModel): Partial<ChatSource> {
  const { apiKey, apiUrl, clientOptions, thinking } = recordOf(chat);
  // Anthropic counts reasoning against the token cap, so the cap is raised by the reasoning budget.
  const budget = Number(recordOf(thinking).budget_tokens ?? 0);
  const cap = chat.lc_kwargs.maxTokens;
  const client = recordOf(clientOptions);
  return {
    address: addressOf(chat, stringOf(apiUrl) || "https://api.anthropic.com", apiKey),
    load: async () => (plan) => {
      const copy = copyOf(chat, {
        apiKey,
        anthropicApiUrl: apiUrl,
        maxTokens: cap ?? plan.cap + budget,
        clientOptions: { ...client, fetch: fetchFor(plan, client.fetch as typeof fetch) },
      });
      return withTools(copy, plan);
    },
    cap,
  };
}

function fromOllama(chat: BaseChatModel, source: ChatSource): Partial<ChatSource> {
  const { numCtx, numPredict, temperature, think, headers, fetch: send = networkFetch } = chat.lc_kwargs;
  const baseUrl = stringOf(recordOf(chat).baseUrl);
  const sent = Object.fromEntries(new Headers(headers));
  const address = addressOf(chat, baseUrl, sent.authorization?.split(" ").at(-1), send);
  return {
    address: { ...address, headers: sent },
    load: async () => (plan) => {
      const copy = copyOf(chat, {
        baseUrl,
        numPredict: plan.cap,
        temperature: temperature ?? plan.temperature,
        think: think ?? (plan.dialect.effort ? false : undefined),
        // The Ollama client's own abort waits for the next token and then ends all its requests, so the signal goes to
        // `fetch`.
        fetch: fetchFor(plan, send),
      });
      return { ...withTools(copy, { ...plan, schema: null }), options: { format: plan.schema ?? undefined } };
    },
    dialect: { ...source.dialect, effort: "none", temperature: true },
    cap: numPredict > 0 ? numPredict : undefined,
    window: numCtx,
    askable: true,
  };
}

/** Asks for a schema by forcing a call of a tool that takes it, which is also LangChain's default. */
function withTools(chat: BaseChatModel, { tools, schema }: ChatPlan): PreparedChat {
  const reply = { type: "function", function: { name: "reply", description: "Gives the reply.", parameters: schema } };
  if (schema) return { chat: chat.bindTools?.([reply], { tool_choice: "reply" }) ?? chat };
  return { chat: (tools.length ? chat.bindTools?.(tools) : undefined) ?? chat };
}

const fetchFor =
  ({ signal }: ChatPlan, send: typeof fetch = networkFetch): typeof fetch =>
  (url, init) =>
    send(url, { ...init, signal });

const addressOf = (chat: BaseChatModel, baseUrl: string, key: unknown, send: typeof fetch = networkFetch): Address => ({
  ...parseAddress({ baseUrl, apiKey: stringOf(key) }, `The address of the ${chat.constructor.name}`),
  fetch: send,
});

const copyOf = (chat: BaseChatModel, changes: object): BaseChatModel =>
  unlisted(Reflect.construct(chat.constructor, [{ ...chat.lc_kwargs, ...changes }]));

/**
 * Keeps a model's fields out of traces. LangChain hides a key in `apiKey`, but not one in the headers or the address.
 */
const unlisted = <Chat extends object>(chat: Chat): Chat => Object.assign(chat, { lc_serializable: false });
