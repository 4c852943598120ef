import type { CaseStatus, Turn } from "../../contracts/case.ts";
import type { Failure } from "../../contracts/errors.ts";
import type { Critique, Opinion } from "../../contracts/opinion.ts";
import type { Task } from "../../contracts/task.ts";
import { t } from "../i18n/translate.ts";
import { dotted, duration } from "../ui/format.ts";

export const taskFailure = (task: Task): Failure | null => task.output?.error ?? task.output?.opinion?.error ?? null;

export function answerOf(task: Task | undefined): Opinion | null {
  const opinion = task?.output?.opinion;
  return opinion?.status === "answered" ? opinion : null;
}

/** Returns the task with the opinion's current version. A rejected revision does not replace the version before it. */
export const standingOf = (tasks: Task[]): Task | undefined =>
  tasks.findLast((task) => answerOf(task) && !task.output?.rejected);

export const canFollowUp = (status: CaseStatus | null) =>
  status !== null && status !== "running" && status !== "on_hold";

/** A specialist's draft and revisions, oldest first. */
export const writingOf = (turn: Turn, agent: string): Task[] =>
  turn.tasks.filter((task) => task.agent === agent && task.kind !== "critique");

/** Returns the specialists who write an opinion in this turn, in the team's order. */
export const authorsOf = ({ team, route }: Turn): string[] =>
  team.specialists.filter(({ name, critic }) => !critic && route?.agents.includes(name)).map(({ name }) => name);

/** The revision that answers an objection. */
export const answerTo = (turn: Turn, { to, round }: Critique): Task | undefined =>
  turn.tasks.find((task) => task.kind === "revise" && task.agent === to && task.round === round);

export const turnName = ({ index }: Turn) => (index === 0 ? t("Request") : t("Follow-up {{index}}", { index }));

export function taskName({ kind, round }: Task): string {
  const task = { draft: t("Draft"), critique: t("Critique"), revise: t("Revision") }[kind];
  return round > 0 ? t("{{task}}, round {{round}}", { task, round }) : task;
}

/** What an unfinished task is doing. */
export const activityOf = ({ kind, live }: Task) =>
  live?.queued ? t("Queued") : { draft: t("Writing"), critique: t("Reading"), revise: t("Revising") }[kind];

/** Describes how much time and how many tokens a task or a turn took. */
export function costOf(work: Task | Turn): string {
  const usage = "usage" in work ? work.usage : work.output?.usage;
  const tokens = usage ? usage.inputTokens + usage.outputTokens : 0;
  const cached = usage?.cachedTokens ? ` ${t("({{cached, number}} cached)", { cached: usage.cachedTokens })}` : "";
  return dotted(duration(work), tokens > 0 && t("{{count, number}} tokens", { count: tokens }) + cached);
}
