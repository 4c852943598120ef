import { z } from "zod";
import { ModelList, Status, UploadProgress } from "../contracts/api.ts";
import { toFailure } from "../contracts/errors.ts";
import type { Endpoint } from "../contracts/team.ts";
import { listModels } from "../model/ask-server.ts";
import type { Model } from "../model/model.ts";
import { callersKey, type KeyedCalls } from "./keyed-calls.ts";
import { describeApi } from "./openapi.ts";
import { type Route, route } from "./route.ts";

const UNWELL = "The server is stopping, or cannot use its database. Its log has the cause.";

interface Server {
  status: Omit<Status, "caller" | "lead">;
  keyed: KeyedCalls;
  offered(): Promise<ModelList>;
}

/** Puts the routes that tell about the server itself before the `others`. */
export function withServerRoutes({ status, keyed, offered }: Server, others: Route[]): Route[] {
  const routes: Route[] = [
    route({
      method: "get",
      path: "/healthz",
      summary: "Answer 200 when the server can take a case",
      open: true,
      reply: z.object({ status: z.literal("ok") }),
      handle: ({ cases, response }) =>
        cases.check().then(
          () => ({ status: "ok" }),
          // The error's own message may give the database's address, and this route needs no token.
          (error) => response.status(503).json({ error: { ...toFailure(error), message: UNWELL } }),
        ),
    }),
    route({
      method: "get",
      path: "/api/openapi.json",
      summary: "Read this document",
      open: true,
      reply: z.looseObject({ openapi: z.string() }),
      handle: ({ base }) => describeApi(routes, base),
    }),
    route({
      method: "get",
      path: "/api/status",
      summary: "Tell whether a model is set, who the caller is, and whether that is a lead",
      reply: Status,
      handle: ({ caller: { name, lead } }) => ({
        ...status,
        caller: name,
        lead,
        canCreateTeams: status.canCreateTeams && lead,
      }),
    }),
    route({
      method: "get",
      path: "/api/models",
      summary: "List the model server's models",
      reply: ModelList,
      handle: offered,
    }),
    route({
      method: "get",
      path: "/api/uploads/:key",
      summary: "Tell how far the files have been read of the call that is under way with this Idempotency-Key",
      reply: UploadProgress,
      handle: ({ params, response }) => ({ progress: keyed.reading.get(callersKey(response, params.key)) ?? null }),
    }),
    ...others,
  ];
  return routes;
}

/** The default model, and the others on its server. */
export async function offeredModels(model: Model | null, endpoint?: Endpoint): Promise<ModelList> {
  if (!model || !endpoint) return { models: model ? [model.name] : [], error: null };
  try {
    return { models: [...new Set([model.name, ...(await listModels(endpoint))])], error: null };
  } catch (error) {
    return { models: [model.name], error: toFailure(error) };
  }
}
