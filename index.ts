// Every team's tools module imports this file, so all that is heavy loads on first use.
import type { App, AppOptions } from "./server/create-app.ts";

// Teams and tools
export { z } from "zod";
export { type Amount, findAmounts } from "./agents/checks/find-amounts.ts";
export { type FoundDate, findDates } from "./agents/checks/find-dates.ts";
export { readDocument } from "./agents/documents/read-document.ts";
export { defineTeam, type SpecialistDefinition, type TeamDefinition } from "./agents/team/define-team.ts";
export { findTeam } from "./agents/team/find-team.ts";
export type { Team } from "./agents/team/team.ts";
export { type Tool, type ToolTask, tool } from "./agents/tool.ts";

// Results
export type { Case, Turn } from "./contracts/case.ts";
export { PlenumError } from "./contracts/errors.ts";
export type { TurnEvent } from "./contracts/event.ts";
export type { Finding, Opinion } from "./contracts/opinion.ts";

// Running
export { type AskOptions, ask, stream } from "./graphs/ask.ts";
export { teamGraph } from "./graphs/team-graph.ts";
export { configureModels } from "./model/configure-models.ts";
export type { Model } from "./model/model.ts";

// Serving
export type { App, AppOptions };

/** Cases, the API, A2A and the console as one Express app. Listen with it, or mount it under any path. */
export const createApp = async (options?: AppOptions): Promise<App> =>
  (await import("./server/create-app.ts")).createApp(options);
