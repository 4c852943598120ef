// LangGraph is imported on first use, since every team's tools module loads this file through the package's index.
import { resolve } from "node:path";
import type { Turn } from "../contracts/case.ts";
import type { TurnEvent } from "../contracts/event.ts";
import { readDocument } from "../documents/read-document.ts";
import { readUpload } from "../documents/read-text-file.ts";
import { type ModelOptions, resolveModels } from "../model/resolve-models.ts";
import { resolveTeam } from "../team-files/find-team.ts";
import type { Team } from "../team-files/team.ts";
import type { RunOptions } from "./run-turn.ts";

export interface AskOptions
  extends ModelOptions,
    Pick<RunOptions, "review" | "only" | "facts" | "summary" | "earlier" | "context" | "signal" | "at" | "onEvent"> {
  /** Paths, or files in memory. A turn does not keep them, so give them again with a follow-up. */
  attach?: (string | { name: string; bytes: Uint8Array })[];
}

/**
 * Puts a request to a team, or to the one with that name or path, and stores nothing. Throws a `PlenumError` for a bad
 * request, team or setting. A failure of the run is the turn's `error`.
 */
export async function ask(team: Team | string, request: string, options: AskOptions = {}): Promise<Turn> {
  const { runTurn } = await import("./run-turn.ts");
  return runTurn(await prepare(team, request, options));
}

/** As `ask`, but gives the turn's events, from `turn.started` to `turn.finished`. Leaving the loop stops the turn. */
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

async function prepare(given: Team | string, request: string, options: AskOptions): Promise<RunOptions> {
  const { attach = [], models, ...rest } = options;
  const team = await resolveTeam(given);
  const attachments = [];
  for (const file of attach) {
    const { name, bytes } = typeof file === "string" ? await readUpload(resolve(file), "bad_request") : file;
    attachments.push(await readDocument(name, bytes));
  }
  return { ...rest, team, request, attachments, models: await resolveModels(models) };
}
