import { AsyncResource } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import type { Task } from "@a2a-js/sdk";
import type { TaskStore } from "@a2a-js/sdk/server";
import express, { type RequestHandler } from "express";
import type { Assignment } from "../agents/assignment.ts";
import { agentCard } from "./agent-card.ts";
import { bearerToken, guardOrigin, sendFailure } from "./guard.ts";
import { hostAgent } from "./host-agent.ts";
import { specialistExecutor } from "./specialist-executor.ts";

/** A critique carries every peer's opinion and cited evidence. Only holders of a secret get as far as the parser. */
const MAX_TASK_BYTES = "100mb";

/** A specialist that can be reached until `release`, which also stops its work and forgets its A2A tasks. */
export interface Posting {
  url: string;
  headers: Record<string, string>;
  release(): void;
}

const postings = new Map<string, RequestHandler>();
let origin: Promise<string> | undefined;

/** Puts a specialist on this process's private A2A host, behind a random bearer secret that selects its assignment. */
export async function postSpecialist(assignment: Omit<Assignment, "signal">): Promise<Posting> {
  origin ??= listen();
  const { team, specialist } = assignment;
  const url = `${await origin}/agents/${encodeURIComponent(team.name)}.${specialist.name}`;
  const controller = new AbortController();
  const secret = randomUUID();
  const card = agentCard({ ...specialist, url, needsToken: true });
  postings.set(
    secret,
    hostAgent({ card, executor: specialistExecutor(assignment, controller), store: transientStore() }),
  );
  return {
    url,
    headers: { authorization: `Bearer ${secret}` },
    release() {
      postings.delete(secret);
      controller.abort();
    },
  };
}

// Bound here, since a server started inside a graph's node would keep that run's async context for good.
const listen = AsyncResource.bind(async (): Promise<string> => {
  const parseJson = express.json({ limit: MAX_TASK_BYTES });
  const server = express()
    .disable("x-powered-by")
    .use(guardOrigin())
    .use("/agents/:name", (request, response, next) => {
      const agent = postings.get(bearerToken(request) ?? "");
      if (!agent)
        return sendFailure(response, {
          code: "unauthorized",
          message: "This port serves one Plenum process's own turns.",
        });
      parseJson(request, response, (error) => (error ? next(error) : agent(request, response, next)));
    })
    .listen(0, "127.0.0.1");
  // The client closes idle connections; if the server did too, it could do so just as a task was sent.
  server.keepAliveTimeout = 0;
  server.unref().on("connection", (socket) => socket.unref());
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
});

/** The SDK's store copies the whole task twice for each chunk. This one has a single reader, and copies nothing. */
function transientStore(): TaskStore {
  const tasks = new Map<string, Task>();
  return {
    load: async (id) => tasks.get(id),
    save: async (task) => void tasks.set(task.id, task),
    list: async () => ({ tasks: [...tasks.values()], nextPageToken: "", pageSize: tasks.size, totalSize: tasks.size }),
  };
}
