import { unescape as decode } from "node:querystring";
import { stripVTControlCharacters } from "node:util";
import { type ErrorCode, PlenumError } from "../contracts/errors.ts";
import type { Endpoint } from "../contracts/team.ts";
import { networkFetch } from "./network-fetch.ts";

/** A model server's address. The part that is safe to show is kept apart from its secrets. */
export interface Address {
  /** This is safe to show: it has no credentials, query or trailing slash. */
  baseUrl: string;
  /** The query with its leading "?", or an empty string. */
  query: string;
  headers: Record<string, string>;
  fetch: typeof fetch;
  /** Removes the key from a reply. A gateway may answer with an error text that repeats it. */
  hideKey(reply: string): string;
  /** Turns a server's error text into one short line with no secret in it. */
  quote(words: string): string;
}

const MAX_QUOTED_CHARACTERS = 400;
const SHORTEST_SECRET = 4;
/** A shorter key is a placeholder, such as "ollama", which an answer may well hold. */
const SHORTEST_REAL_KEY = 12;

/** A bad value is not repeated in the error, since it may be a key in the wrong place. */
export function parseAddress(
  endpoint: Endpoint,
  setting = "OPENAI_BASE_URL",
  code: ErrorCode = "bad_settings",
): Address {
  const url = URL.parse(endpoint.baseUrl.trim());
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new PlenumError(
      code,
      `${setting} must be a URL that starts with http:// or https://, such as http://localhost:1234/v1.`,
    );
  }
  const key = endpoint.apiKey?.trim() ?? "";
  if (/[^ -~]/.test(key)) {
    throw new PlenumError(
      code,
      `The API key for ${setting} holds a line break or a character outside ASCII. Copy it again.`,
    );
  }
  const login = [url.username, url.password].map((part) => decode(part));
  const basic = login.some(Boolean) ? Buffer.from(login.join(":")).toString("base64") : "";
  const authorization = key ? `Bearer ${key}` : basic && `Basic ${basic}`;
  const queried = [...url.searchParams].filter(([name]) => !/version/i.test(name)).map(([, value]) => value);
  const path = url.pathname
    .split("/")
    .filter(Boolean)
    .map((part) => `/${part}`)
    .join("");

  return {
    baseUrl: url.origin + path.replace(/\/chat\/completions$/, ""),
    query: url.search,
    headers: authorization ? { authorization } : {},
    fetch: networkFetch,
    ...hiding(key, [basic, ...login, ...queried]),
  };
}

export function hiding(key: string, others: string[]): Pick<Address, "hideKey" | "quote"> {
  const secrets = [key, ...others]
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [secret, encodeURIComponent(secret)])
    .sort((a, b) => b.length - a.length);
  return {
    hideKey: (reply) => (key.length < SHORTEST_REAL_KEY ? reply : reply.replaceAll(key, "[hidden]")),
    quote(words) {
      const hidden = secrets.reduce((text, secret) => text.replaceAll(secret, "[hidden]"), words);
      const line = stripVTControlCharacters(hidden.slice(0, 10 * MAX_QUOTED_CHARACTERS))
        .split(/[\s\p{Cc}]+/u)
        // Some servers repeat a wrong key with only its middle starred out.
        .map((word) => (word.includes("****") ? "[hidden]" : word))
        .join(" ")
        .trim();
      return line.length > MAX_QUOTED_CHARACTERS ? `${line.slice(0, MAX_QUOTED_CHARACTERS)}…` : line;
    },
  };
}

/**
 * Sends the address's own query and headers. The client's headers are dropped, since it adds keys from the environment
 * to them.
 */
export function fetchFrom(address: Address, url: unknown, init: RequestInit = {}): Promise<Response> {
  const headers = { ...(init.body && { "content-type": "application/json" }), ...address.headers };
  return address.fetch(url + address.query, { ...init, headers });
}
