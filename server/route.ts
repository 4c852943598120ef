import type { Request, Response } from "express";
import type { z } from "zod";
import type { Cases } from "../cases/cases.ts";
import type { Caller } from "../cases/store/access.ts";
import type { Upload } from "../contracts/document.ts";
import type { ReadOptions } from "../documents/read-document.ts";

type ParamsOf<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamsOf<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

export interface RouteCall<Path = string, Query = unknown, Body = unknown> {
  caller: Caller;
  /** These are only the cases that the caller may see. A route has no other access to cases. */
  cases: Cases;
  params: Record<ParamsOf<Path>, string>;
  query: Query;
  body: Body;
  files: Upload[];
  /** For reading `files`. It reports progress under the call's key, and stops if the caller hangs up. */
  reading: Pick<ReadOptions, "onProgress" | "signal">;
  idempotencyKey: string | undefined;
  /** The path under which callers reach the app, with no slash at its end. */
  base: string;
  request: Request;
  response: Response;
}

/** One declaration drives a route's parsing, its guard and its entry in the OpenAPI document. */
export interface Route<Path extends string = string, Query = unknown, Body = unknown> {
  method: "get" | "post" | "patch" | "delete";
  path: Path;
  summary: string;
  /** True if the route needs no token. */
  open?: true;
  /** Anyone but a lead is refused, before the body is read. */
  forLeads?: true;
  /** The optional request headers that it reads. */
  headers?: string[];
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /**
   * The route also takes a multipart form, with `files`. With "required" it takes only a form, and drops any folder
   * from a file's name.
   */
  uploads?: "optional" | "required";
  /** Its JSON body may hold files, and so be larger. */
  withFiles?: true;
  /** Default: 200. */
  status?: 201 | 204;
  /** The JSON that it answers with. */
  reply?: z.ZodType;
  /** The other media types that it answers with. */
  media?: string[];
  /** What it returns is sent as JSON, unless it has answered by itself. */
  handle(call: RouteCall<Path, Query, Body>): unknown;
  /** Answers in place of `handle` when a call with the same Idempotency-Key has succeeded. It must change nothing. */
  repeat?(call: RouteCall<Path, Query, Body>): unknown;
}

/** Types the handler's arguments from the path and the schemas. */
export const route = <Path extends string, Query, Body>(declared: Route<Path, Query, Body>): Route => declared;
