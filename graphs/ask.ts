// LangGraph is slow to load, and every team's tools module loads this file through the package's index. So the
// functions here import it when they are first called.
import type { Recommendation, Turn } from "../contracts/case.ts";
import type { TurnEvent } from "../contracts/event.ts";
import type { Opinion } from "../contracts/opinion.ts";
import { readAttachments } from "../documents/read-document.ts";
import { readUploads } from "../documents/read-text-file.ts";
import { type ModelOptions, resolveModels } from "../model/resolve-models.ts";
import { resolveTeam } from "../team-files/find-team.ts";
import type { Team } from "../team-files/team.ts";
import type { GraphOptions, TeamGraph } from "./build-graph.ts";
import type { RunOptions } from "./run-turn.ts";

export interface AskOptions
  extends ModelOptions,
    Pick<
      RunOptions,
      "review" | "only" | "facts" | "summary" | "earlier" | "context" | "caller" | "signal" | "at" | "onEvent"
    > {
  /** Paths of files or folders, or files in memory. A turn does not keep them, so give them again with a follow-up. */
  attach?: (string | { name: string; bytes: Uint8Array })[];
  /** The encoding of attached text files that are not UTF-8, such as "shift_jis". */
  encoding?: string;
}

type OpinionOf<Stance, Outputs> = {
  [Name in keyof Outputs & string]: Omit<Opinion, "agent" | "stance" | "output"> & {
    agent: Name;
    stance: Stance | null;
    output?: Outputs[Name];
  };
}[keyof Outputs & string];

/** A turn of a team from `defineTeam`. Its stances are that team's, and an opinion's `agent` tells the type of its `output`. */
export type TurnOf<Stance extends string, Outputs> = Omit<Turn, "opinions" | "recommendation"> & {
  opinions: OpinionOf<Stance, Outputs>[];
  recommendation: (Recommendation & { stance: Stance | null }) | null;
};

/**
 * Asks a team, given as an object, a name or a path, and stores nothing. It throws a `PlenumError` for a bad request,
 * team or setting. If the run itself fails, the turn has an `error`.
 */
export async function ask<Stance extends string = string, Outputs = Record<string, unknown>>(
  team: Team<Stance, Outputs> | string,
  request: string,
  options: AskOptions = {},
): Promise<TurnOf<Stance, Outputs>> {
  const { runTurn } = await import("./run-turn.ts");
  return (await runTurn(await prepare(team as Team | string, request, options))) as TurnOf<Stance, Outputs>;
}

/**
 * Works like `ask`, but yields the turn's events, from `turn.started` to `turn.finished`. Leaving the loop stops the
 * turn.
 */
export async function* stream(
  team: Team | string,
  request: string,
  options: Omit<AskOptions, "onEvent"> = {},
): AsyncGenerator<TurnEvent, void> {
  const { openTurn } = await import("./run-turn.ts");
  const { started, rest } = openTurn(await prepare(team, request, options));
  yield started;
  yield* rest;
}

/** Gives the compiled LangGraph graph of a team, which may be an object, a name or a path. */
export async function teamGraph(
  team: Team | string,
  { models, ...options }: Omit<GraphOptions, "models"> & ModelOptions = {},
): Promise<TeamGraph> {
  const { buildGraph } = await import("./build-graph.ts");
  return buildGraph(await resolveTeam(team), { ...options, models: await resolveModels(models) });
}

export async function prepare(given: Team | string, request: string, options: AskOptions): Promise<RunOptions> {
  const { attach = [], encoding, models, ...rest } = options;
  const team = await resolveTeam(given);
  const paths = attach.filter((file) => typeof file === "string");
  const uploads = [...(await readUploads(paths)), ...attach.filter((file) => typeof file !== "string")];
  const attachments = await readAttachments(uploads, { encoding, signal: options.signal });
  return { ...rest, team, request, attachments, models: await resolveModels(models) };
}
