// An imitation of the Hugging Face hub on loopback: it tells a file's size and checksum, and redirects to its store.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

export const DEFAULT_FILE = "ggml-org/SmolLM3-3B-GGUF/resolve/main/SmolLM3-Q4_K_M.gguf";

type Handler = (request: IncomingMessage, response: ServerResponse) => void;

async function listen(handler: Handler): Promise<string> {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** `files` are by their paths on the hub. Change the result's fields to make it misbehave. */
export async function startHub(files: Record<string, Buffer>) {
  const hub = {
    url: "",
    /** What the hub was asked, and what its store was. */
    requests: [] as IncomingMessage[],
    fetches: [] as IncomingMessage[],
    /** The file of each `owner/repository/manifests/tag`. */
    tags: {} as Record<string, string>,
    status: undefined as number | undefined,
    headers: {} as Record<string, string>,
    takesRanges: true,
    /** It serves the files itself, and tells no checksum. */
    isPlain: false,
    send: (response: ServerResponse, body: Buffer): unknown => response.end(body),
  };
  const store = await listen((request, response) => {
    hub.fetches.push(request);
    const file = files[request.url.slice(1)];
    const start = Number((hub.takesRanges && /\d+/.exec(request.headers.range ?? "")?.[0]) || 0);
    const range = start ? { "content-range": `bytes ${start}-${file.length - 1}/${file.length}` } : {};
    response.writeHead(start ? 206 : 200, { "content-length": file.length - start, ...range });
    hub.send(response, file.subarray(start));
  });
  hub.url = await listen((request, response) => {
    hub.requests.push(request);
    const rfilename = request.headers["user-agent"] === "llama-cpp" && hub.tags[request.url.replace("/v2/", "")];
    if (rfilename) return response.end(JSON.stringify({ ggufFile: { rfilename } }));
    const file = files[request.url.slice(1)];
    if (hub.status || !file) return response.writeHead(hub.status ?? 404).end();
    if (hub.isPlain) return response.writeHead(200, { "content-length": file.length }).end(file);
    const etag = `"${createHash("sha256").update(file).digest("hex")}"`;
    const about = { "x-linked-size": file.length, "x-linked-etag": etag, ...hub.headers };
    response.writeHead(302, { location: store + request.url, ...about }).end();
  });
  return hub;
}
