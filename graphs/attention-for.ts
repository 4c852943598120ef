import type { Turn } from "../contracts/case.ts";
import { citedEvidence } from "../contracts/citations.ts";
import type { Notice } from "../contracts/opinion.ts";
import type { Task } from "../contracts/task.ts";
import { withoutCitations } from "../contracts/without-citations.ts";
import { unreadPages } from "../documents/unread-pages.ts";
import { isReviewed, stancesDiffer, tasksInOrder } from "./review-rules.ts";

export const NO_MODEL =
  "No model is set, so this is the evidence alone, with no stances, review or summary. To add one, set OPENAI_BASE_URL and OPENAI_MODEL in the environment or in .env.";

export const NOBODY_ANSWERED = "No specialist answered.";

const WORK = { draft: "opinion", critique: "review", revise: "revision" };

/** What a person should know before relying on the turn, the gravest first. */
export function attentionFor(turn: Turn): Notice[] {
  const tasks = tasksInOrder(turn);
  const items = [
    ...failures(turn, tasks),
    ...disagreements(turn),
    ...turn.opinions.flatMap(({ agent, flags }) =>
      flags.map(({ kind, detail }) => ({ kind, text: `${agent}: ${detail}` })),
    ),
    ...(turn.summarizing?.flags ?? []).map(({ kind, detail }) => ({ kind, text: `The summary: ${detail}` })),
    ...turn.attachments.flatMap(unreadPages),
    ...tasks.flatMap(({ output }) => output?.attention ?? []),
    ...when(
      turn.model !== null && turn.route?.by === "search",
      "route_by_search",
      "The model gave no valid route, so a keyword search chose the specialists.",
    ),
    ...when(turn.model === null, "no_model", NO_MODEL),
  ];
  return [...new Map(items.map((item) => [item.text, item])).values()];
}

const when = (holds: boolean, kind: string, text: string): Notice[] => (holds ? [{ kind, text }] : []);

function failures({ error, summarizing }: Turn, tasks: Task[]): Notice[] {
  const ofTasks = tasks.flatMap(({ agent, kind, output }) => {
    if (!output?.error || output.error.message === error?.message) return [];
    const work = output.opinion ? "stance" : WORK[kind];
    const kept = kind === "revise" ? ", so its version before stands" : "";
    return [{ kind: "failure", text: `The ${work} of ${agent} failed${kept}. ${output.error.message}` }];
  });
  const turnFailed = error !== null && !error.message.startsWith(NOBODY_ANSWERED);
  return [
    ...when(turnFailed, "failure", error?.message ?? ""),
    ...ofTasks,
    ...when(Boolean(summarizing?.error) && !error, "failure", `The summary failed. ${summarizing?.error?.message}`),
  ];
}

function disagreements(turn: Turn): Notice[] {
  const { opinions, review } = turn;
  const stances = opinions.flatMap(({ agent, stance }) => (stance ? [`${agent} says ${stance}`] : []));
  const uncited = opinions.every(({ text, evidence }) => citedEvidence(text, evidence).length === 0);
  // Where a reviewer objected to several versions, its last word stands for them here. The dissent lists them all.
  const objections = new Map(
    (review?.dissent ?? []).map((objection) => [`${objection.from} ${objection.to}`, objection]),
  );
  return [
    ...when(stancesDiffer(opinions), "stances_differ", `The stances differ: ${stances.join(", ")}.`),
    ...[...objections.values()].map(({ from, to, text }) => ({
      kind: "dissent",
      text: `${from} still objects to ${to}: ${withoutCitations(text)}`,
    })),
    ...opinions.flatMap(({ agent, status }) =>
      when(
        review !== null && status === "answered" && !isReviewed(turn, review.critiques, agent),
        "unreviewed",
        `Nobody has reviewed the last version by ${agent}.`,
      ),
    ),
    ...when(
      review?.outcome === "agreed" && uncited,
      "agreement_without_evidence",
      "The specialists agree, but none of them cites any evidence.",
    ),
  ];
}
