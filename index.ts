// Every team's tools module imports this file, so heavy modules are loaded only when they are first used.
import type { App, AppOptions } from "./server/create-app.ts";

export { z } from "zod";
export { type Amount, findAmounts } from "./checks/find-amounts.ts";
export { type FoundDate, findDates } from "./checks/find-dates.ts";
export { findQuantities, type Quantity } from "./checks/find-quantities.ts";
export type { Action } from "./contracts/action.ts";
export type { Case, Turn } from "./contracts/case.ts";
export { PlenumError } from "./contracts/errors.ts";
export type { TurnEvent } from "./contracts/event.ts";
export type { FactReading, ReadingContext, Statement } from "./contracts/facts.ts";
export type { Figure } from "./contracts/figure.ts";
export { fold } from "./contracts/fold.ts";
export { caseLanguage, type Language, languageTag, phrase } from "./contracts/language.ts";
export type { Finding, Opinion } from "./contracts/opinion.ts";
export { readDocument } from "./documents/read-document.ts";
export { tablesOf } from "./documents/tables-of.ts";
export { type AnswerOptions, answerAction } from "./graphs/answer-action.ts";
export { type AskOptions, ask, stream, type TurnOf, teamGraph } from "./graphs/ask.ts";
export { configureModels } from "./model/configure-models.ts";
export type { Model } from "./model/model.ts";
export { defineTeam, type SpecialistDefinition, type TeamDefinition } from "./team-files/define-team.ts";
export { findTeam } from "./team-files/find-team.ts";
export type { Team } from "./team-files/team.ts";
export { type Tool, type ToolTask, tool } from "./tools/tool.ts";

export type { App, AppOptions };

/**
 * Creates one Express app with the HTTP API, the A2A agents and the console. Call `listen` on it, or mount it under any
 * path.
 */
export const createApp = async (options?: AppOptions): Promise<App> =>
  (await import("./server/create-app.ts")).createApp(options);
