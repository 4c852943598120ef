import { z } from "zod";
import { ErrorBody, TeamView } from "../contracts/api.ts";
import { Case, Turn } from "../contracts/case.ts";
import { CaseEvent } from "../contracts/event.ts";
import { Critique, Evidence, Opinion } from "../contracts/opinion.ts";
import { Task, TaskInput, TaskOutput } from "../contracts/task.ts";
import { TeamSnapshot } from "../contracts/team.ts";
import type { Route } from "./route.ts";

const NAMED = {
  Case,
  CaseEvent,
  Critique,
  ErrorBody,
  Evidence,
  Opinion,
  Task,
  TaskInput,
  TaskOutput,
  TeamSnapshot,
  TeamView,
  Turn,
};
const JSON_TYPE = "application/json";
const FILES = { type: "array", items: { type: "string", contentMediaType: "application/octet-stream" } };

const uri = (id: string) => `#/components/schemas/${id}`;

function inputSchema(schema: z.ZodType) {
  const { $schema: _, ...plain } = z.toJSONSchema(schema, { io: "input" });
  return plain;
}

/** An OpenAPI 3.1 document. `base` is the path that the app is mounted at. */
export function describeApi(routes: Route[], base: string) {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(NAMED)) registry.add(schema, { id });
  const content = (schema: z.ZodType, name: string) => {
    const id = registry.get(schema)?.id ?? name;
    if (!registry.has(schema)) registry.add(schema, { id });
    return { [JSON_TYPE]: { schema: { $ref: uri(id) } } };
  };

  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const { method, summary, reply, media = [], status = 200 } = route;
    const operationId = method + route.path.replace(/\W+(\w)/g, (_, first: string) => first.toUpperCase());
    const path = route.path.replace(/:(\w+)/g, "{$1}");
    const success = {
      ...(reply && content(reply, `${operationId}Reply`)),
      ...Object.fromEntries(media.map((type) => [type, {}])),
    };
    const operation = {
      operationId,
      summary,
      security: route.open && [],
      parameters: parametersOf(route),
      requestBody: requestBodyOf(route),
      responses: {
        [status]: { description: "Done", content: status === 204 ? undefined : success },
        default: { description: "Refused or failed", content: content(ErrorBody, "") },
      },
    };
    paths[path] = { ...paths[path], [method]: operation };
  }

  const converted = Object.entries(z.toJSONSchema(registry, { uri, io: "input" }).schemas);
  return {
    openapi: "3.1.0",
    info: { title: "Plenum", version: "1" },
    servers: [{ url: base || "/" }],
    security: [{ token: [] }, {}],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer", description: "A secret from PLENUM_TOKENS" } },
      schemas: Object.fromEntries(converted.map(([id, { $schema: _, $id: __, ...schema }]) => [id, schema])),
    },
  };
}

function parametersOf({ path, query, repeat, headers = repeat ? ["Idempotency-Key"] : [] }: Route) {
  const text = { type: "string" };
  const { properties = {}, required = [] } = query ? inputSchema(query) : {};
  return [
    ...(path.match(/(?<=:)\w+/g) ?? []).map((name) => ({ name, in: "path", required: true, schema: text })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: "query",
      required: required.includes(name),
      schema,
    })),
    ...headers.map((name) => ({ name, in: "header", schema: text })),
  ];
}

function requestBodyOf({ body, uploads }: Route) {
  if (!body && !uploads) return undefined;
  const schema = body && inputSchema(body);
  const form = { type: "object", ...schema, properties: { ...schema?.properties, files: FILES } };
  return {
    required: true,
    content: {
      [JSON_TYPE]: schema && uploads !== "required" ? { schema } : undefined,
      "multipart/form-data": uploads && { schema: form },
    },
  };
}
