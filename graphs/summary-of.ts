import type { Turn } from "../contracts/case.ts";
import { isInvention } from "../contracts/is-invention.ts";
import { notice } from "../contracts/notices/notice.ts";
import type { Notice } from "../contracts/opinion.ts";
import type { SummaryStyle } from "../contracts/team.ts";
import { leadsOf } from "./leads.ts";
import { flagNotice } from "./notices-for.ts";

export const summaryStyleOf = ({ options, team }: Turn): SummaryStyle => options.summary ?? team.summary;

/** The summary that stands over the opinions, and what the reader should know about it. */
export function summaryOf(turn: Turn): { summary: string | null; notices: Notice[] } {
  const { summarizing, review } = turn;
  if (summaryStyleOf(turn) === "leads") return { summary: leadsOf(turn), notices: [] };
  if (!summarizing?.text) return { summary: null, notices: [] };
  const { text, flags, error, outdated } = summarizing;
  const invented = flags.filter(isInvention);
  // The summary has words or figures that no specialist gave. Above agreed opinions, they would look agreed too.
  if (invented.length && review?.outcome === "agreed") {
    return { summary: leadsOf(turn), notices: [notice("withdrawn_summary", { flags: invented })] };
  }
  const notices = flags.map((flag) => flagNotice(flag, notice("flag.summary", { detail: flag.detail })));
  return { summary: text, notices: [...notices, ...(outdated || error ? [notice("outdated_summary")] : [])] };
}
