import { z } from "zod";
import type { Cases } from "../cases/cases.ts";
import { ModelList, Status } from "../contracts/api.ts";
import { toFailure } from "../contracts/errors.ts";
import { callerOf } from "./callers.ts";
import { describeApi } from "./openapi.ts";
import { type Route, route } from "./route.ts";

const UNWELL = "The server is stopping, or cannot use its database. Its log has the cause.";

interface Server {
  cases: Cases;
  status: Omit<Status, "caller">;
  listModels(): Promise<ModelList>;
}

/** Puts the routes that tell about the server itself before the `others`. */
export function withServerRoutes({ cases, status, listModels }: Server, others: Route[]): Route[] {
  const routes: Route[] = [
    route({
      method: "get",
      path: "/healthz",
      summary: "Answer 200 when the server can take a case",
      open: true,
      reply: z.object({ status: z.literal("ok") }),
      handle: ({ response }) =>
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
      summary: "Tell whether a model is set, and who the caller is",
      reply: Status,
      handle: ({ response }) => ({ ...status, caller: callerOf(response) }),
    }),
    route({
      method: "get",
      path: "/api/models",
      summary: "List the model server's models",
      reply: ModelList,
      handle: listModels,
    }),
    ...others,
  ];
  return routes;
}
