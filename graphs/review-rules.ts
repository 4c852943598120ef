import type { Turn } from "../contracts/case.ts";
import { isInvention } from "../contracts/is-invention.ts";
import type { Critique, Opinion, Review } from "../contracts/opinion.ts";
import type { Task } from "../contracts/task.ts";
import type { Specialist, TeamSnapshot } from "../contracts/team.ts";

/** Lists the specialists who may review this author's opinions, in the team's order. */
export function reviewersOf(team: TeamSnapshot, author: Specialist): Specialist[] {
  if (author.critic) return [];
  return team.specialists.filter(
    ({ name, reviews }) => name !== author.name && (reviews?.includes(author.name) ?? true),
  );
}

/** Lists the author's reviewers who take part in this turn: the routed specialists and the critics. */
function reviewersIn(turn: Turn, author: string): Specialist[] {
  const specialist = turn.team.specialists.find(({ name }) => name === author);
  if (!turn.options.review || !specialist) return [];
  return reviewersOf(turn.team, specialist).filter(({ name, critic }) => critic || turn.route?.agents.includes(name));
}

/**
 * Lists the reviewers who still owe a verdict on the author's latest version. It is empty unless `round` is the round
 * that reviews that version.
 */
export function reviewersDue(turn: Turn, author: string, round: number): Specialist[] {
  if (round > turn.team.rounds || latestVersion(turn, author)?.round !== round - 1) return [];
  const asked = turn.tasks.filter(
    ({ input, output }) =>
      output &&
      input.kind === "critique" &&
      input.round === round &&
      input.opinions.some(({ agent }) => agent === author),
  );
  return reviewersIn(turn, author).filter(({ name }) => !asked.some(({ agent }) => agent === name));
}

const revisionOf = (turn: Turn, author: string, round: number) =>
  turn.tasks.find((task) => task.agent === author && task.kind === "revise" && task.round === round)?.output;

/** Drafts run at step 0; then critiques and revisions take turns. */
const stepOf = ({ kind, round }: Task) => (kind === "critique" ? 2 * round - 1 : 2 * round);

/** Sorts tasks by step and then by the team's order, so that the result does not depend on which finished first. */
export function tasksInOrder({ tasks, team }: Turn): Task[] {
  const place = (task: Task) => team.specialists.findIndex(({ name }) => name === task.agent);
  return tasks.toSorted((a, b) => stepOf(a) - stepOf(b) || place(a) - place(b));
}

/** One version of an author's opinion. The draft has round 0, and each version is reviewed in round `round + 1`. */
interface Version {
  round: number;
  opinion: Opinion;
}

/** Lists an author's versions, oldest first. A rejected revision counts as a repeat of the version before it. */
function versionsOf(turn: Turn, author: string): Version[] {
  const versions: Version[] = [];
  for (const { agent, round, output } of turn.tasks) {
    if (agent !== author || !output?.opinion) continue;
    const opinion = (output.rejected && versions.at(-1)?.opinion) || output.opinion;
    if (versions.at(-1)?.round === round) versions.pop();
    versions.push({ round, opinion });
  }
  return versions;
}

export const latestVersion = (turn: Turn, author: string): Version | undefined => versionsOf(turn, author).at(-1);

/** Whether a revision is flagged for something made up that the version before it was not flagged for. */
export function addsInvention(before: Opinion, revision: Opinion): boolean {
  const known = new Set(before.flags.map(({ detail }) => detail));
  return revision.flags.some((flag) => isInvention(flag) && !known.has(flag.detail));
}

/**
 * The checks act as one more reviewer. They object to each version that is flagged for something made up, and agree
 * once a later one is not.
 */
function verdictsByCode(turn: Turn, author: string): Critique[] {
  if (!hasReview(turn)) return [];
  const verdicts: Critique[] = [];
  for (const { round, opinion } of versionsOf(turn, author)) {
    const text = opinion.flags.flatMap((flag) => (isInvention(flag) ? [flag.detail] : [])).join(" ");
    const verdict = { round: Math.min(round + 1, turn.team.rounds), from: "checks", to: author, text, byCode: true };
    // A version that is written after the last round cannot be revised, so it gets no new objection. Any earlier one
    // stays open.
    if (text && round < turn.team.rounds) verdicts.push({ ...verdict, verdict: "object" });
    else if (!text && verdicts.at(-1)?.verdict === "object") verdicts.push({ ...verdict, verdict: "agree" });
  }
  return verdicts;
}

/** Lists every verdict so far, by round. An objection includes the author's reply, once there is one. */
export function critiquesOf(turn: Turn): Critique[] {
  const byReviewers = tasksInOrder(turn).flatMap(({ output }) => output?.critiques ?? []);
  const byCode = (turn.route?.agents ?? []).flatMap((author) => verdictsByCode(turn, author));
  return [...byReviewers, ...byCode]
    .sort((a, b) => a.round - b.round)
    .map((critique) => {
      const reply = critique.verdict === "object" && revisionOf(turn, critique.to, critique.round)?.reply;
      return reply ? { ...critique, reply: reply.text, ...(reply.flags && { replyFlags: reply.flags }) } : critique;
    });
}

/** An objection is open until its reviewer agrees with a later version. */
export function openObjections(critiques: Critique[]): Critique[] {
  const pairOf = ({ from, to, byCode }: Critique) => `${byCode ? "" : from} ${to}`;
  const lastAgreed = new Map<string, number>();
  for (const critique of critiques) if (critique.verdict === "agree") lastAgreed.set(pairOf(critique), critique.round);
  return critiques.filter(
    (critique) => critique.verdict === "object" && critique.round > (lastAgreed.get(pairOf(critique)) ?? 0),
  );
}

/** The objections that an author answers in that round's revision. */
export const objectionsTo = (critiques: Critique[], author: string, round: number) =>
  critiques.filter((critique) => critique.to === author && critique.round === round && critique.verdict === "object");

/** The authors who drew an objection in that round, and have not yet answered it. */
export function authorsToRevise(turn: Turn, round: number): string[] {
  const critiques = critiquesOf(turn);
  return (turn.route?.agents ?? []).filter(
    (author) => objectionsTo(critiques, author, round).length > 0 && !revisionOf(turn, author, round),
  );
}

/** Whether some reviewer has given a verdict on the author's latest version. */
export function isReviewed(turn: Turn, critiques: Critique[], author: string): boolean {
  const version = latestVersion(turn, author);
  return critiques.some(({ to, round, byCode }) => !byCode && to === author && round - 1 === version?.round);
}

export const stancesDiffer = (opinions: Opinion[]) => new Set(opinions.flatMap(({ stance }) => stance ?? [])).size > 1;

const hasReview = (turn: Turn) => (turn.route?.agents ?? []).some((author) => reviewersIn(turn, author).length > 0);

/** Lists the tasks that failed. A draft whose stance failed is left out if a retry or a revision then gave one. */
export const failedTasks = (turn: Turn): Task[] =>
  tasksInOrder(turn).filter(
    ({ agent, output }) => output?.error && (!output.opinion || latestVersion(turn, agent)?.opinion.error),
  );

/** Sums up the turn's review. Returns null if review is off, or if no author in the turn has a reviewer. */
export function reviewOf(turn: Turn, opinions: Opinion[]): Review | null {
  if (!hasReview(turn)) return null;
  const authors = turn.route?.agents ?? [];
  const critiques = critiquesOf(turn);
  const dissent = openObjections(critiques);
  const rounds = Math.max(0, ...turn.tasks.filter(({ kind }) => kind === "critique").map(({ round }) => round));
  const failed =
    failedTasks(turn).length > 0 || turn.tasks.some(({ output }) => !output) || opinions.some(({ error }) => error);
  const agreed =
    dissent.length === 0 && !stancesDiffer(opinions) && authors.every((author) => isReviewed(turn, critiques, author));
  return { rounds, outcome: failed ? "incomplete" : agreed ? "agreed" : "split", critiques, dissent };
}
