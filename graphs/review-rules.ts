import type { Turn } from "../contracts/case.ts";
import type { Critique, Opinion, Review } from "../contracts/opinion.ts";
import type { Task, TaskKind } from "../contracts/task.ts";
import type { Specialist, TeamSnapshot } from "../contracts/team.ts";

/** Who may review this author's opinions, in the team's order. These are the edges of the mesh. */
export function reviewersOf(team: TeamSnapshot, author: Specialist): Specialist[] {
  if (author.critic) return [];
  return team.specialists.filter(
    ({ name, reviews }) => name !== author.name && (reviews?.includes(author.name) ?? true),
  );
}

/** Those of them who are in this turn: the routed specialists and the critics. */
export function reviewersIn(turn: Turn, author: string): Specialist[] {
  const specialist = turn.team.specialists.find(({ name }) => name === author);
  if (!turn.options.review || !specialist) return [];
  return reviewersOf(turn.team, specialist).filter(({ name, critic }) => critic || turn.route?.agents.includes(name));
}

export const findTask = (turn: Turn, agent: string, kind: TaskKind, round: number) =>
  turn.tasks.find((task) => task.agent === agent && task.kind === kind && task.round === round);

/** Drafts run at step 0; then critiques and revisions take turns. */
export const stepOf = ({ kind, round }: Pick<Task, "kind" | "round">) =>
  kind === "critique" ? 2 * round - 1 : 2 * round;

/** By step, then in the team's order, whichever finished first. */
export function tasksInOrder({ tasks, team }: Turn): Task[] {
  const place = (task: Task) => team.specialists.findIndex(({ name }) => name === task.agent);
  return tasks.toSorted((a, b) => stepOf(a) - stepOf(b) || place(a) - place(b));
}

/** An author's latest version. Critique pass `round + 1` is the one that reviews it. */
export function latestVersion(turn: Turn, author: string): { round: number; opinion: Opinion } | undefined {
  const task = turn.tasks.findLast(({ agent, output }) => agent === author && output?.opinion);
  return task?.output?.opinion ? { round: task.round, opinion: task.output.opinion } : undefined;
}

/** Every verdict so far. An objection carries the author's reply, once there is one. */
export function critiquesOf(turn: Turn): Critique[] {
  return tasksInOrder(turn)
    .flatMap(({ output }) => output?.critiques ?? [])
    .map((critique) => {
      const reply =
        critique.verdict === "object" && findTask(turn, critique.to, "revise", critique.round)?.output?.reply;
      return reply ? { ...critique, reply: reply.text } : critique;
    });
}

/** An objection is open until its reviewer agrees with a later version. */
export function openObjections(critiques: Critique[]): Critique[] {
  const lastAgreed = new Map<string, number>();
  for (const { from, to, verdict, round } of critiques) if (verdict === "agree") lastAgreed.set(`${from} ${to}`, round);
  return critiques.filter(
    ({ from, to, verdict, round }) => verdict === "object" && round > (lastAgreed.get(`${from} ${to}`) ?? 0),
  );
}

/** The objections that an author answers in that round's revision. */
export const objectionsTo = (critiques: Critique[], author: string, round: number) =>
  critiques.filter((critique) => critique.to === author && critique.round === round && critique.verdict === "object");

/** The authors who drew an objection in that round, and have not yet answered it. */
export function authorsToRevise(turn: Turn, round: number): string[] {
  const critiques = critiquesOf(turn);
  return (turn.route?.agents ?? []).filter(
    (author) => objectionsTo(critiques, author, round).length > 0 && !findTask(turn, author, "revise", round),
  );
}

/** Whether some reviewer has given a verdict on the author's latest version. */
export function isReviewed(turn: Turn, critiques: Critique[], author: string): boolean {
  const version = latestVersion(turn, author);
  return version !== undefined && critiques.some(({ to, round }) => to === author && round === version.round + 1);
}

export const stancesDiffer = (opinions: Opinion[]) => new Set(opinions.flatMap(({ stance }) => stance ?? [])).size > 1;

/** Null where no pair could review. */
export function reviewOf(turn: Turn, opinions: Opinion[]): Review | null {
  const authors = turn.route?.agents ?? [];
  if (authors.every((author) => reviewersIn(turn, author).length === 0)) return null;
  const critiques = critiquesOf(turn);
  const dissent = openObjections(critiques);
  const rounds = Math.max(0, ...turn.tasks.filter(({ kind }) => kind === "critique").map(({ round }) => round));
  const failed = turn.tasks.some(({ output }) => !output || output.error) || opinions.some(({ error }) => error);
  const agreed =
    dissent.length === 0 && !stancesDiffer(opinions) && authors.every((author) => isReviewed(turn, critiques, author));
  return { rounds, outcome: failed ? "incomplete" : agreed ? "agreed" : "split", critiques, dissent };
}
