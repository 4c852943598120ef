import type { Turn, TurnReport } from "../contracts/case.ts";
import type { Failure } from "../contracts/errors.ts";
import { flagText, noticeText } from "../contracts/notices/notice.ts";
import type { Critique, Flag, Notice, Opinion } from "../contracts/opinion.ts";
import { actionsOf } from "./actions-of.ts";
import { composeAnswer } from "./compose-answer.ts";
import { noticesFor } from "./notices-for.ts";
import { recommend } from "./recommend.ts";
import { critiquesOf, isReviewed, latestVersion, reviewOf } from "./review-rules.ts";
import { smallModelNotice } from "./small-model.ts";
import { summaryOf } from "./summary-of.ts";

/** The latest opinion of each specialist that was asked. One that never started gets `stopped` as its error. */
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

/**
 * Works out the opinions, notices, recommendation and answer from a turn's results, without calling a model. `stopped`
 * is why the turn ended early, if it did. `parameters` is the size of the default model, if that is known.
 */
export function reportOn(turn: Turn, stopped: Failure | null, parameters?: number): TurnReport {
  const opinions = opinionsOf(turn, stopped);
  const reviewed = reviewOf(turn, opinions);
  const wasCutShort = stopped && (!turn.summarizing || turn.summarizing.outdated);
  const review = reviewed && wasCutShort ? { ...reviewed, outcome: "incomplete" as const } : reviewed;
  const results = { opinions, review, error: stopped ?? failureOf(opinions) };
  const { summary, notices } = summaryOf({ ...turn, ...results });
  const attention = [
    ...noticesFor({ ...turn, ...results }, stopped, notices),
    ...smallModelNotice({ ...turn, opinions }, parameters),
  ];
  const advice = recommend({ ...turn, ...results, attention });

  const worded = (one: Notice): Notice => ({ ...one, text: noticeText(one, turn) });
  const doubtNotices = advice?.doubts.map(worded) ?? [];
  const parts = {
    opinions: opinions.map((opinion) => ({ ...opinion, flags: wordFlags(turn, opinion.flags) })),
    review: review && {
      ...review,
      critiques: review.critiques.map((critique) => wordCritique(turn, critique)),
      dissent: review.dissent.map((critique) => wordCritique(turn, critique)),
    },
    error: results.error,
    summary,
    actions: actionsOf(opinions),
    attention: attention.map(worded),
    recommendation: advice && { ...advice, doubts: doubtNotices.map(({ text }) => text) },
    ...(advice && { doubtNotices }),
  };
  return { ...parts, answer: composeAnswer({ ...turn, ...parts }) };
}

const wordFlags = (turn: Turn, flags: Flag[]): Flag[] =>
  flags.map((flag) => ({ ...flag, detail: flagText(flag, turn) }));

/**
 * Puts a critique's flags into the turn's language. An objection that the checks raised quotes the author's flags in
 * English, because a model had to read it, so those are translated too.
 */
function wordCritique(turn: Turn, critique: Critique): Critique {
  const { byCode, to, text, flags, replyFlags } = critique;
  const raised = byCode
    ? turn.tasks.flatMap(({ agent, output }) => (agent === to && output?.opinion?.flags) || [])
    : [];
  return {
    ...critique,
    text: raised.reduce((words, flag) => words.replace(flag.detail, () => flagText(flag, turn)), text),
    ...(flags && { flags: wordFlags(turn, flags) }),
    ...(replyFlags && { replyFlags: wordFlags(turn, replyFlags) }),
  };
}

/**
 * A turn fails if nobody answered. If all failed with one code, as when the model server is down, it gets that code.
 */
function failureOf(opinions: Opinion[]): Failure | null {
  const errors = opinions.flatMap(({ status, error }) => (status === "failed" && error ? [error] : []));
  const [first] = errors;
  if (!first || errors.length < opinions.length) return null;
  const code = errors.every((error) => error.code === first.code) ? first.code : "no_answer";
  return { code, message: `No specialist answered. ${first.message}` };
}
