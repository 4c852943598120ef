import type { ErrorBody } from "../../contracts/api.ts";
import type { Failure } from "../../contracts/errors.ts";
import { t } from "../i18n/translate.ts";

const TOKEN_KEY = "plenum-token";

export const setToken = (token: string) => sessionStorage.setItem(TOKEN_KEY, token);
export const forgetToken = () => sessionStorage.removeItem(TOKEN_KEY);

/** `code` is the server's, or `unreachable` when no answer came from Plenum itself. */
class ApiError extends Error {
  readonly code: string;

  constructor({ code, message }: Failure) {
    super(message);
    this.code = code;
  }
}

export const hasCode = (error: unknown, code: string) => error instanceof ApiError && error.code === code;

const unreachable = (cause: string) => ({
  code: "unreachable",
  message: t("Plenum is not answering ({{cause}}). Check that it is running, then try again.", { cause }),
});

export interface Call {
  method?: "POST" | "PATCH" | "DELETE";
  /** Query parameters with an empty value are left out. */
  query?: Record<string, string>;
  body?: object;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** `path` lists the segments after `api/`. The URL is relative, so it works wherever the app is mounted. */
export async function callApi(path: (string | number)[], { query = {}, body, ...call }: Call = {}): Promise<Response> {
  const url = new URL(`api/${path.map(encodeURIComponent).join("/")}`, document.baseURI);
  for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
  const headers = new Headers(call.headers);
  const token = sessionStorage.getItem(TOKEN_KEY);
  if (token && !headers.has("Authorization")) headers.set("Authorization", `Bearer ${token}`);
  if (body && !(body instanceof FormData)) headers.set("Content-Type", "application/json");

  const request = { ...call, headers, body: body instanceof FormData ? body : JSON.stringify(body) };
  const response = await fetch(url, request).catch(() => {
    throw new ApiError(unreachable(t("no connection")));
  });
  if (response.ok) return response;
  const refusal: Partial<ErrorBody> | null = await response.json().catch(() => null);
  if (refusal?.error?.code) throw new ApiError(refusal.error);
  // After a 5xx from a proxy, Plenum may or may not have got the call. After a 4xx, it has not.
  if (response.status >= 500) throw new ApiError(unreachable(`HTTP ${response.status}`));
  const status = `${response.status} ${response.statusText}`;
  throw new Error(t("A server between you and Plenum refused this: {{status}}", { status }));
}

const readBody = (response: Response) =>
  response.json().catch(() => Promise.reject(new ApiError(unreachable(t("its reply was cut off")))));

export async function readApi<Value>(...call: Parameters<typeof callApi>): Promise<Value> {
  return readBody(await callApi(...call));
}

/** Sends a change. The server makes it once for each `key`, and answers a repeat with its first reply. */
export async function writeApi<Value>(key: string, path: string[], call: Call = {}): Promise<Value> {
  const response = await callApi(path, { method: "POST", ...call, headers: { "Idempotency-Key": key } });
  return response.status === 204 ? (undefined as Value) : readBody(response);
}

export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A link cannot carry the bearer token, so a download is fetched first. */
export async function download(name: string, ...call: Parameters<typeof callApi>): Promise<void> {
  const content = new Blob([await (await callApi(...call)).blob()], { type: "application/octet-stream" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}
