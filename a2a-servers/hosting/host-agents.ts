import { createHash } from "node:crypto";
import { A2A_CONTENT_TYPE, A2A_VERSION_HEADER, AGENT_CARD_PATH } from "@a2a-js/sdk";
import {
  ContentTypeNotSupportedError,
  JsonRpcRequestMalformedError,
  RequestMalformedError,
  restStatusFor,
  toJsonRpcError,
  toRestErrorBody,
} from "@a2a-js/sdk/errors";
import type { Request, RequestHandler, Response } from "express";
import { type Failure, PlenumError } from "../../contracts/errors.ts";
import { isRecord } from "../../model/find-json.ts";
import { HEARTBEAT_MS, hangUpSignal } from "../event-stream.ts";
import { sendFailure } from "../guard.ts";
import { type JsonLimits, readJson } from "../read-json.ts";
import { agentCard, type CardFacts } from "./agent-card.ts";
import { answerJsonRpc } from "./answer-json-rpc.ts";
import { type Call, toProtocolError } from "./call.ts";
import type { HostedAgent } from "./hosted-agent.ts";
import { requestHandler } from "./request-handler.ts";

const PARSE_ERROR = -32700;
const JSON_TYPES = ["application/json", A2A_CONTENT_TYPE];
/** The SDK also has each of these paths under a tenant's name, which no card here gives. */
const REST_PATH =
  /^\/(v1\/)?(message:\w+|card|extendedAgentCard|tasks(\/[^/]+(\/pushNotificationConfigs(\/[^/]+)?)?)?)$/;

interface Hosting extends JsonLimits {
  /** Returns the part of an error that a caller may see. */
  report(error: unknown): Failure;
}

export function sendCard(request: Request, response: Response, facts: CardFacts): void {
  // A caller that names no version may speak 1.0 or 0.3, so its card has the fields of both.
  const card = JSON.stringify(agentCard(facts, !request.get(A2A_VERSION_HEADER)?.startsWith("1.")));
  const etag = `"${createHash("sha256").update(card).digest("base64url")}"`;
  response.vary(A2A_VERSION_HEADER).set({ "Cache-Control": "max-age=60", ETag: etag }).type("json").send(card);
}

export const asksForCard = ({ method, path }: Request): boolean =>
  (method === "GET" || method === "HEAD") && (path === `/${AGENT_CARD_PATH}` || path === "/.well-known/agent.json");

/**
 * Answers a request that was routed to an agent's own path: JSON-RPC there, and HTTP+JSON under it, in A2A 1.0 and 0.3.
 * Guard it first. It keeps nothing between requests.
 */
export function hostAgents({ report, ...limits }: Hosting) {
  async function readBody(request: Request, response: Response): Promise<void> {
    if (request.get("content-length") !== "0" && request.is(JSON_TYPES) === false) {
      throw new ContentTypeNotSupportedError("Send the body with the header Content-Type: application/json.");
    }
    await readJson(request, response, limits).catch((error) => {
      if (!(error instanceof PlenumError) || error.code !== "bad_request") throw error;
      throw new JsonRpcRequestMalformedError({ message: error.message, envelopeCode: PARSE_ERROR });
    });
    // The SDK takes a part that is no object for a fault of its own, and reads any value as text.
    const parts = (request.body?.params ?? request.body)?.message?.parts;
    if (Array.isArray(parts) && !parts.every((part) => isRecord(part) && typeof (part.text ?? "") === "string")) {
      throw new RequestMalformedError("Each part must be an object, and its text a string.");
    }
  }

  return async (request: Request, response: Response, agent: HostedAgent): Promise<void> => {
    const isJsonRpc = request.method === "POST" && request.path === "/";
    if (!isJsonRpc && !REST_PATH.test(request.path)) return noSuchRoute(request, response);
    const signal = hangUpSignal(response);
    const call: Call = { agent, response, signal, report, isAuthenticated: true, userName: "" };
    try {
      await readBody(request, response);
    } catch (cause) {
      const error = toProtocolError(cause, call);
      const status = error instanceof ContentTypeNotSupportedError ? 415 : restStatusFor(error);
      if (isJsonRpc) response.json({ jsonrpc: "2.0", id: request.body?.id ?? null, error: toJsonRpcError(error) });
      else response.status(status).json(toRestErrorBody(error, status));
      return;
    }
    return isJsonRpc ? answerJsonRpc(request, call) : answerRest(request, call);
  };
}

let rest: Promise<RequestHandler> | undefined;
const calls = new WeakMap<Request, Call>();

async function answerRest(request: Request, call: Call): Promise<void> {
  const { response } = call;
  rest ??= import("@a2a-js/sdk/server/express").then(({ restHandler }) =>
    restHandler({
      requestHandler,
      userBuilder: async (each) => calls.get(each) as Call,
      legacyCompat: { enabled: true },
    }),
  );
  calls.set(request, call);
  // With no header the protocol assumes 0.3, whose paths all start with /v1.
  request.headers["a2a-version"] ||= request.path.startsWith("/v1/") ? "0.3" : "1.0";
  // A2A 1.0.0 answers with application/json and 1.0.1 with its own type, which only a caller that names it gets.
  if (!`${request.get("accept")}${request.get("content-type")}`.includes(A2A_CONTENT_TYPE)) {
    const sendJson = response.json.bind(response);
    response.json = (body) => response.type("json") && sendJson(body);
  }
  const handle = await rest;
  if (response.destroyed) return;
  const heartbeat = setInterval(
    () => response.headersSent && !response.writableEnded && response.write(": \n\n"),
    HEARTBEAT_MS,
  );
  await new Promise((resolve) =>
    handle(request, response.once("close", resolve), () => noSuchRoute(request, response)),
  );
  clearInterval(heartbeat);
}

function noSuchRoute({ method, baseUrl, path }: Request, response: Response): void {
  const message = `No route for ${method} ${baseUrl}${path}. This is an A2A agent, with its card at ${baseUrl}/${AGENT_CARD_PATH}.`;
  sendFailure(response, { code: "not_found", message });
}
