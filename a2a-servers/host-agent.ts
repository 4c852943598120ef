import { AGENT_CARD_PATH, AgentCard } from "@a2a-js/sdk";
import { type AgentExecutor, DefaultRequestHandler, type TaskStore } from "@a2a-js/sdk/server";
import { jsonRpcHandler, UserBuilder } from "@a2a-js/sdk/server/express";
import { type RequestHandler, Router } from "express";

/** Python clients give up on a stream after 5 s of silence, and Node's after 300 s. */
const HEARTBEAT_MS = 2000;

export interface HostedAgent {
  card: AgentCard;
  executor: AgentExecutor;
  store: TaskStore;
}

/** One A2A agent: JSON-RPC at the router's own path, and the card under it. Guard it and parse JSON before it. */
export function hostAgent({ card, executor, store }: HostedAgent): Router {
  const requestHandler = new DefaultRequestHandler(card, store, executor);
  return (
    Router()
      // The SDK's own card handler serves its internal form, in which clients cannot read the auth scheme.
      .get(`/${AGENT_CARD_PATH}`, (_request, response) => response.json(AgentCard.toJSON(card)))
      .use(heartbeat, jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }))
  );
}

const heartbeat: RequestHandler = (_request, response, next) => {
  const timer = setInterval(
    () => response.headersSent && !response.writableEnded && response.write(":\n\n"),
    HEARTBEAT_MS,
  );
  response.on("close", () => clearInterval(timer));
  next();
};
