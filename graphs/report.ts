import type { Turn, TurnReport } from "../contracts/case.ts";
import type { Failure } from "../contracts/errors.ts";
import type { Opinion } from "../contracts/opinion.ts";
import { composeAnswer } from "./compose-answer.ts";
import { noticesFor } from "./notices-for.ts";
import { recommend } from "./recommend.ts";
import { critiquesOf, isReviewed, latestVersion, reviewOf } from "./review-rules.ts";
import { summaryOf } from "./summary-of.ts";

/** The latest opinion of each routed specialist. One that never started fails with `stopped`. */
export function opinionsOf(turn: Turn, stopped: Failure | null): Opinion[] {
  const critiques = critiquesOf(turn);
  return (turn.route?.agents ?? []).map((agent) => {
    const version = latestVersion(turn, agent);
    if (version)
      return version.round > 0 && !isReviewed(turn, critiques, agent)
        ? { ...version.opinion, unreviewed: true }
        : version.opinion;
    const error = turn.tasks.find((task) => task.agent === agent && task.kind === "draft")?.output?.error ?? stopped;
    return { agent, status: "failed", text: "", stance: null, evidence: [], flags: [], error };
  });
}

/** All that follows from a turn's results, with no model. `stopped` is why it ended early, if it did. */
export function reportOn(turn: Turn, stopped: Failure | null): TurnReport {
  const opinions = opinionsOf(turn, stopped);
  const reviewed = reviewOf(turn, opinions);
  const wasCutShort = stopped && (!turn.summarizing || turn.summarizing.outdated);
  const review = reviewed && wasCutShort ? { ...reviewed, outcome: "incomplete" as const } : reviewed;
  const results = { opinions, review, error: stopped ?? failureOf(opinions) };
  const { summary, notices } = summaryOf({ ...turn, ...results });
  const attention = noticesFor({ ...turn, ...results }, stopped, notices);
  const recommendation = recommend({ ...turn, ...results, attention });
  const parts = { ...results, summary, attention, recommendation };
  return { ...parts, answer: composeAnswer({ ...turn, ...parts }) };
}

/** A turn that nobody answered fails. Where all failed alike, as when the model server is down, that is its cause. */
function failureOf(opinions: Opinion[]): Failure | null {
  const errors = opinions.flatMap(({ status, error }) => (status === "failed" && error ? [error] : []));
  const [first] = errors;
  if (!first || errors.length < opinions.length) return null;
  const code = errors.every((error) => error.code === first.code) ? first.code : "no_answer";
  return { code, message: `No specialist answered. ${first.message}` };
}
