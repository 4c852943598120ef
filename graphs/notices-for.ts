import type { Turn } from "../contracts/case.ts";
import { citedEvidence } from "../contracts/citations.ts";
import type { Failure } from "../contracts/errors.ts";
import { notice } from "../contracts/notices/notice.ts";
import type { Flag, Notice } from "../contracts/opinion.ts";
import { withoutCitations } from "../contracts/without-citations.ts";
import { unreadPages } from "../documents/unread-pages.ts";
import { actionNotices } from "./actions-of.ts";
import { failedTasks, isReviewed, stancesDiffer, tasksInOrder } from "./review-rules.ts";

/** What a person should know before relying on the turn, the gravest first. `stopped` is why it ended early, if it did. */
export function noticesFor(turn: Turn, stopped: Failure | null, onSummary: Notice[]): Notice[] {
  const tasks = tasksInOrder(turn);
  const notices = [
    ...failures(turn, stopped),
    ...actionNotices(turn.opinions),
    ...(turn.notices ?? []),
    ...disagreements(turn),
    ...flagsOn(turn),
    ...onSummary,
    ...tasks.flatMap(({ agent, output }) => (output?.rejected ? [notice("rejected_revision", { agent })] : [])),
    ...turn.attachments.flatMap(unreadPages),
    ...(turn.readingNotices ?? []),
    ...tasks.flatMap(({ output }) => output?.attention ?? []),
    ...when(turn.model !== null && turn.route?.by === "search", notice("route_by_search")),
    ...missingModels(turn),
  ];
  return [...new Map(notices.map((one) => [one.text, one])).values()];
}

const when = (holds: boolean, one: Notice): Notice[] => (holds ? [one] : []);

/** A notice about a flag has the kind of that flag. `place` says whose text the flag is on. */
export const flagNotice = ({ kind, params }: Flag, place: Notice): Notice => ({
  kind,
  params: { ...place.params, flag: params },
  text: place.text,
});

const paramsOf = ({ code, message }: Failure) => ({ code, error: message });

function failures(turn: Turn, stopped: Failure | null): Notice[] {
  const ofTasks = failedTasks(turn).flatMap(({ agent, kind: task, output }) => {
    if (!output?.error || output.error.message === stopped?.message) return [];
    const failed = { agent, ...paramsOf(output.error) };
    return [output.opinion ? notice("failure.stance", failed) : notice("failure.task", { task, ...failed })];
  });
  if (stopped) return [notice("failure.turn", paramsOf(stopped)), ...ofTasks];
  const [summary, check] = [turn.summarizing?.error, turn.blindCheck?.error];
  return [
    ...ofTasks,
    ...(summary ? [notice("failure.summary", paramsOf(summary))] : []),
    ...(check ? [notice("failure.check", paramsOf(check))] : []),
  ];
}

function disagreements(turn: Turn): Notice[] {
  const { opinions, review, options } = turn;
  const answered = opinions.filter(({ status }) => status === "answered");
  const stances = Object.fromEntries(opinions.flatMap(({ agent, stance }) => (stance ? [[agent, stance]] : [])));
  const uncited = opinions.every(({ text, evidence }) => citedEvidence(text, evidence).length === 0);
  // If a reviewer objected to several versions, only its last objection is a notice. The dissent lists them all.
  const objections = new Map(
    review?.dissent
      .filter(({ byCode }) => !byCode)
      .map((objection) => [`${objection.from} ${objection.to}`, objection]),
  );
  return [
    ...when(stancesDiffer(opinions), notice("stances_differ", { stances })),
    ...[...objections.values()].map(({ from, to, text }) =>
      notice("dissent", { from, to, reason: withoutCitations(text) }),
    ),
    ...answered.flatMap(({ agent }) =>
      when(review !== null && !isReviewed(turn, review.critiques, agent), notice("unreviewed", { agent })),
    ),
    ...when(options.review && !review && answered.length > 0, notice("no_review")),
    ...when(review?.outcome === "agreed" && uncited, notice("agreement_without_evidence")),
  ];
}

function flagsOn({ opinions, review }: Turn): Notice[] {
  const onOpinions = opinions.flatMap(({ agent, flags }) =>
    flags.map((flag) => flagNotice(flag, notice("flag.opinion", { agent, detail: flag.detail }))),
  );
  const onDissent = (review?.dissent ?? []).flatMap(({ from, to, flags = [], replyFlags = [] }) => [
    ...flags.map((flag) => flagNotice(flag, notice("flag.objection", { from, to, detail: flag.detail }))),
    ...replyFlags.map((flag) => flagNotice(flag, notice("flag.reply", { from, to, detail: flag.detail }))),
  ]);
  return [...onOpinions, ...onDissent];
}

/** With no default model, a specialist may still have its own, or be someone else's agent. */
function missingModels({ model, team, route, tasks }: Turn): Notice[] {
  if (model !== null) return [];
  const routed = team.specialists.filter(({ name }) => route?.agents.includes(name));
  const lacking = routed.filter(
    ({ name, remote, endpoint }) =>
      !remote && !endpoint && tasks.every(({ agent, output }) => agent !== name || !output?.usage.calls),
  );
  if (lacking.length === routed.length) return [notice("no_model")];
  return lacking.map(({ name: agent }) => notice("no_model.specialist", { agent }));
}
