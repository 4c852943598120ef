import type { Document } from "../contracts/document.ts";
import { PlenumError } from "../contracts/errors.ts";
import type { EventOf } from "../contracts/event.ts";
import type { FactValues } from "../contracts/facts.ts";
import { findTitled, nameAndTitle, titleOf } from "../contracts/labels.ts";
import { caseLanguage } from "../contracts/language.ts";
import { enforceRequestLimit } from "../contracts/limits.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { type Specialist, SummaryStyle } from "../contracts/team.ts";
import type { Models } from "../model/model.ts";
import { modelOf, snapshotOf, type Team } from "../team-files/team.ts";
import { checkGivenFacts } from "./route/check-given-facts.ts";

export interface TurnOptions {
  team: Team;
  models: Models;
  request: string;
  /** The turn's place in its case. Default: 0. */
  index?: number;
  /** The turns before it, whose language a short follow-up keeps. */
  earlier?: { request: string }[];
  /** Only the files that are new in this turn. */
  attachments?: Document[];
  /** `review`, `decision` and `summary` default to the team's own settings. */
  review?: boolean | null;
  only?: string[] | null;
  decision?: boolean | null;
  facts?: FactValues | null;
  summary?: SummaryStyle | null;
  /** When the turn starts. The default is now. */
  at?: Date;
}

/** Checks a request and gives the event that starts its turn. It calls no model or tool. Throws for a bad request. */
export function planTurn({
  team,
  models,
  request,
  index = 0,
  earlier = [],
  attachments = [],
  at = new Date(),
  ...asked
}: TurnOptions): EventOf<"turn.started"> {
  enforceRequestLimit(request);
  if (!request.trim()) {
    const example = team.examples[0] ? `, such as: ${team.examples[0]}` : ".";
    throw new PlenumError(
      "bad_request",
      `The request is empty. Say what you want from the ${titleOf(team)} team${example}`,
    );
  }
  const authors = team.specialists.filter(({ critic }) => !critic).map(({ name }) => name);
  const only = asked.only?.map((given) => findTitled(team.specialists, given)?.name ?? given);
  const unknown = only?.find((name) => !authors.includes(name));
  if (unknown !== undefined) {
    const choices = team.specialists.filter(({ critic }) => !critic).map(nameAndTitle);
    throw new PlenumError(
      "bad_request",
      `only: "${unknown}" writes no opinion in the ${titleOf(team)} team. Choose from: ${choices.join(", ")}.`,
    );
  }
  const options = {
    review: (asked.review ?? team.review) && team.specialists.some((specialist) => canReview(team, specialist, models)),
    only: only?.length ? authors.filter((name) => only.includes(name)) : null,
    decision: asked.decision ?? team.decision,
    ...(asked.facts && { facts: checkGivenFacts(team, asked.facts) }),
    ...(asked.summary && { summary: parseWith(SummaryStyle, asked.summary, "bad_request", "summary") }),
  };
  return {
    type: "turn.started",
    index,
    request,
    // Sweden writes dates as YYYY-MM-DD, and this keeps the local time zone.
    date: at.toLocaleDateString("sv-SE"),
    language: caseLanguage(
      request,
      earlier.map((turn) => turn.request),
    ),
    model: models()?.name ?? null,
    attachments: attachments.map(({ passages: _, ...info }) => info),
    options,
    team: snapshotOf(team),
    at: at.toISOString(),
  };
}

/** A specialist with no model only lists its evidence. It cannot judge or revise, so it takes no part in review. */
export const canReview = (team: Team, specialist: Specialist, models: Models) =>
  specialist.remote || modelOf(team, specialist, models) !== null;
