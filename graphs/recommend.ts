import type { Recommendation, Turn } from "../contracts/case.ts";
import { isInvention } from "../contracts/is-invention.ts";
import { notice } from "../contracts/notices/notice.ts";
import type { Flag, Notice } from "../contracts/opinion.ts";

/**
 * The stance which says that a fact is missing. A recommendation with it is never settled, and its doubts include the
 * question to ask.
 */
export const NEED_INFORMATION = "need_information";

/** The kinds of notice which say that the specialists do not agree, or that something they needed went unread. */
const DOUBTFUL = new Set([
  "failure",
  "stances_differ",
  "dissent",
  "unreviewed",
  "no_review",
  "unread_pages",
  "facts_by_code",
  "facts_from_part",
  "list_replaced",
  "doubtful_figures",
  "deciding_words_not_found",
  "dropped_evidence",
  "documents_changed",
  "tool_failed",
]);

/**
 * Works out the recommendation of a team with stances. Copies of one model often agree on a wrong answer, so their
 * agreement is not enough to settle it. The blind check, which saw no opinion, must reach the same stance, and no
 * notice may cast doubt on it.
 */
export function recommend(turn: Turn): (Omit<Recommendation, "doubts"> & { doubts: Notice[] }) | null {
  const { team, opinions, attention, blindCheck } = turn;
  if (team.stances.length === 0) return null;
  const stance = leadingStance(turn);
  const doubts: Notice[] = attention.filter((one) => DOUBTFUL.has(one.kind) || isInvention(one as Pick<Flag, "kind">));
  if (stance === null) doubts.push(...attention.filter(({ kind }) => kind === "no_model"), notice("doubt.no_stances"));
  else {
    if (stance === NEED_INFORMATION || blindCheck?.question) {
      doubts.unshift(notice("doubt.missing_fact", { question: blindCheck?.question }));
    }
    if (blindCheck?.stance && blindCheck.stance !== stance) {
      doubts.push(notice("doubt.check_differs", { stance: blindCheck.stance, reason: blindCheck.reason }));
    }
    doubts.push(...changedStances(turn));
    if (!blindCheck && !turn.error) doubts.push(notice("doubt.no_check"));
    if (turn.unreadFacts?.length) doubts.push(notice("doubt.unread_facts", { names: turn.unreadFacts }));
    const silent = opinions.filter((opinion) => !opinion.stance && !opinion.error);
    doubts.push(...silent.map(({ agent }) => notice("doubt.no_stance", { agent })));
  }
  return { stance, settled: doubts.length === 0, doubts };
}

/** A model gives in to a wrong objection as readily as to a right one, so agreement by persuasion proves little. */
const changedStances = ({ tasks, opinions }: Turn): Notice[] =>
  opinions.flatMap(({ agent, stance }) => {
    const first = tasks.find((task) => task.agent === agent && task.output?.opinion?.stance)?.output?.opinion?.stance;
    return first && first !== stance ? [notice("doubt.stance_changed", { agent, stance: first })] : [];
  });

/**
 * Returns the stance that most specialists take. A tie goes to the blind check's stance, and then to the earlier
 * specialist's.
 */
function leadingStance({ opinions, blindCheck }: Turn): string | null {
  const stances = opinions.flatMap(({ stance }) => stance ?? []);
  const weightOf = (stance: string) =>
    stances.filter((one) => one === stance).length + (stance === blindCheck?.stance ? 0.5 : 0);
  return stances.toSorted((a, b) => weightOf(b) - weightOf(a))[0] ?? null;
}
