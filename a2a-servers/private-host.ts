import { AsyncResource } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import express from "express";
import type { TaskContext } from "../agents/task-context.ts";
import { toFailure } from "../contracts/errors.ts";
import type { RemoteAgent } from "../team-files/team.ts";
import { continueTrace } from "../tracing/propagation.ts";
import { bearerToken, guardOrigin, sendFailure } from "./guard.ts";
import { asksForCard, hostAgents, sendCard } from "./hosting/host-agents.ts";
import { taskAgent } from "./task-agent.ts";

/** A critique carries every peer's opinion and cited evidence. Only holders of a secret get as far as the parser. */
const MAX_TASK_BYTES = 100 * 1024 * 1024;
/** Every running case may connect for all its specialists at once. Past Node's 511, connections get reset. */
const BACKLOG = 65_535;

/** A specialist that can be reached until `release`. */
interface HostedSpecialist extends RemoteAgent {
  isOwn: true;
  release(): void;
}

const hosted = new Map<string, { context: Omit<TaskContext, "signal">; url: string }>();
let origin: Promise<string> | undefined;

/** Puts a specialist on this process's private A2A host, behind a random bearer secret that selects its task's context. */
export async function hostSpecialist(context: Omit<TaskContext, "signal">): Promise<HostedSpecialist> {
  origin ??= listen();
  const url = `${await origin}/agents/${encodeURIComponent(context.team.name)}.${context.specialist.name}`;
  const secret = randomUUID();
  hosted.set(secret, { context, url });
  return {
    url,
    headers: { authorization: `Bearer ${secret}` },
    isOwn: true,
    release: () => void hosted.delete(secret),
  };
}

// This is bound to the module's async context. A server that started inside a graph's node would keep that run's
// context forever.
const listen = AsyncResource.bind(async (): Promise<string> => {
  // A task carries data from tools and peers, which the limits on a caller's JSON do not apply to.
  const answer = hostAgents({ report: toFailure, maxBytes: MAX_TASK_BYTES, anyShape: true });
  const server = express()
    .disable("x-powered-by")
    .use(guardOrigin(), (request, _response, next) => continueTrace(request.headers, next))
    // The path is a regular expression, because Express prints a stack trace for a named parameter that it cannot
    // decode.
    .use(/^\/agents\/[^/]+/, (request, response) => {
      const entry = hosted.get(bearerToken(request) ?? "");
      if (!entry) {
        return sendFailure(response, {
          code: "unauthorized",
          message: "This port serves one Plenum process's own turns.",
        });
      }
      const { context, url } = entry;
      return asksForCard(request)
        ? sendCard(request, response, { ...context.specialist, url, needsToken: true, takesTasks: true })
        : answer(
            request,
            response,
            taskAgent(() => context),
          );
    })
    .listen(0, "127.0.0.1", BACKLOG);
  // The client closes idle connections; if the server did too, it could do so just as a task was sent.
  server.keepAliveTimeout = 0;
  server.unref().on("connection", (socket) => socket.unref());
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
});
