import type { Turn, TurnReport } from "../contracts/case.ts";
import type { Failure } from "../contracts/errors.ts";
import type { Opinion } from "../contracts/opinion.ts";
import { attentionFor, NOBODY_ANSWERED } from "./attention-for.ts";
import { composeAnswer } from "./compose-answer.ts";
import { critiquesOf, findTask, isReviewed, latestVersion, reviewOf } from "./review-rules.ts";

/** The latest opinion of each routed specialist. One that never started fails with `stopped`. */
export function opinionsOf(turn: Turn, stopped: Failure | null): Opinion[] {
  const critiques = critiquesOf(turn);
  return (turn.route?.agents ?? []).map((agent) => {
    const version = latestVersion(turn, agent);
    if (version)
      return version.round > 0 && !isReviewed(turn, critiques, agent)
        ? { ...version.opinion, unreviewed: true }
        : version.opinion;
    const error = findTask(turn, agent, "draft", 0)?.output?.error ?? stopped;
    return { agent, status: "failed", text: "", stance: null, evidence: [], flags: [], error };
  });
}

/** All that follows from a turn's results, with no model. `stopped` is why it ended early, if it did. */
export function reportOn(turn: Turn, stopped: Failure | null): TurnReport {
  const opinions = opinionsOf(turn, stopped);
  const reviewed = reviewOf(turn, opinions);
  const review = reviewed && stopped && !turn.summarizing ? { ...reviewed, outcome: "incomplete" as const } : reviewed;
  const parts = {
    opinions,
    review,
    recommendation: null,
    summary: turn.summarizing?.text || null,
    error: stopped ?? failureOf(opinions),
  };
  const attention = attentionFor({ ...turn, ...parts });
  return { ...parts, attention, answer: composeAnswer({ ...turn, ...parts, attention }) };
}

/** A turn that nobody answered fails. Where all failed alike, as when the model server is down, that is its cause. */
function failureOf(opinions: Opinion[]): Failure | null {
  const errors = opinions.flatMap(({ status, error }) => (status === "failed" && error ? [error] : []));
  const [first] = errors;
  if (!first || errors.length < opinions.length) return null;
  const code = errors.every((error) => error.code === first.code) ? first.code : "no_answer";
  return { code, message: `${NOBODY_ANSWERED} ${first.message}` };
}
