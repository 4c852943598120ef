import type { Turn } from "../contracts/case.ts";
import { isInvention } from "../contracts/is-invention.ts";
import { roleTitle } from "../contracts/labels.ts";
import { notice } from "../contracts/notices/notice.ts";
import { caveatsOf, type Notice, type Opinion } from "../contracts/opinion.ts";
import type { SummaryStyle } from "../contracts/team.ts";
import { withoutCitations } from "../contracts/without-citations.ts";
import { flagNotice } from "./notices-for.ts";

export const summaryStyleOf = ({ options, team }: Turn): SummaryStyle => options.summary ?? team.summary;

/** The summary that stands over the opinions, and what the reader should know about it. */
export function summaryOf(turn: Turn): { summary: string | null; notices: Notice[] } {
  const { summarizing, review } = turn;
  if (summaryStyleOf(turn) === "leads") return { summary: leadsOf(turn), notices: [] };
  if (!summarizing?.text) return { summary: null, notices: [] };
  const { text, flags, error, outdated } = summarizing;
  const invented = flags.filter(isInvention);
  // What the specialists agreed on must not stand under words that none of them said.
  if (invented.length && review?.outcome === "agreed") {
    return { summary: leadsOf(turn), notices: [notice("withdrawn_summary", { flags: invented })] };
  }
  const notices = flags.map((flag) => flagNotice(flag, notice("flag.summary", { detail: flag.detail })));
  return { summary: text, notices: [...notices, ...(outdated || error ? [notice("outdated_summary")] : [])] };
}

/** What the tools cannot answer, then the opening sentence of each opinion. Laid-out evidence has no such sentence. */
function leadsOf(turn: Turn): string | null {
  const { opinions, model, usage } = turn;
  const answered = opinions.filter(({ status }) => status === "answered");
  if (answered.length < 2 || (model === null && usage.calls === 0)) return null;
  const caveats = caveatsOf(answered.flatMap(({ evidence }) => evidence));
  const leads = answered.map((opinion) => `- **${roleTitle(turn, opinion.agent)}**: ${openingOf(opinion, caveats)}`);
  return [...caveats, leads.join("\n")].join("\n\n");
}

const SENTENCES = new Intl.Segmenter("en", { granularity: "sentence" });

/** A heading, a list's number or a line that ends in a colon only leads up to the first sentence. */
function openingOf({ text }: Opinion, caveats: string[]): string {
  const own = caveats.reduce((rest, caveat) => rest.replace(caveat, ""), text);
  const lines = withoutCitations(own).replace(/^ *(?:#+ .*|[-*>] |\d+[.)] )/gm, "");
  let opening = "";
  for (const { segment } of SENTENCES.segment(lines)) {
    opening += segment;
    if (opening.trim() && !/[:：]\**\s*$/.test(opening)) break;
  }
  return opening.replace(/\s+/g, " ").trim();
}
