import { type FoundDate, findDates } from "plenum-agents";
import type { CaseText } from "./case-texts.ts";

type ClaimEvent = "loss" | "discovery" | "notice" | "proof of loss";
export type ClaimDate = FoundDate & { event: ClaimEvent | null; source: string };

/** The first row that matches the words by a date says what happened on it. Null is a date that starts no deadline. */
const CUES: [ClaimEvent | null, RegExp][] = [
  ["loss", /\b(?:happened|occurred|took place)(?: on)? $/i],
  // A bound, as in a policy's "built after December 31, 1974", is no event.
  [null, /\b(?:before|after|prior to|as of) $/i],
  ["proof of loss", /proof of loss|損害(?:明細|証明)|손해 ?명세/i],
  [
    null,
    /\b(?:police|policy period|effective|expir|bought|purchas|install|invoice|estimate|inspect|repaired|born)|警察|保険期間|購入|見積|경찰|보험 ?기간|구[입매]|견적/i,
  ],
  [
    "notice",
    /\b(?:reported(?! that)|reporting (?:it|this)|to (?:us|you|the insurer) on|notified|notice\b|filed|date of (?:report|claim)|report date|claim (?:date|received|was made)|(?:told|called|phoned|emailed|contacted) (?:us|you|the insurer))|通知|連絡|報告|受付|신고|통지|접수/i,
  ],
  ["discovery", /\b(?:discover|found|noticed)|発見|気[づ付]|발견/i],
  [
    "loss",
    /\b(?:loss|damage|burst|broke|leak|flood|overflow|fire|storm|hail|wind|stole|theft|burglar|fell|struck|happened|occurred|incident|accident)|事故|発生|破裂|漏|火災|盗|被害|浸水|사고|발생|파열|터[져졌]|누수|화재|도난|침수|피해/i,
  ],
];
const SENTENCE_END = /(?<!\b(?:Mr|Mrs|Ms|Dr|St))[.!?]\s|[。\n]/;
const CLAUSE_END = /[,;]|\b(?:and|but)\b/;
const REACH = 160;
const MAX_DATES = 60;
/** An older date in a file is a birth, a building's age or a policy's own wording. */
const MAX_YEARS_AGO = 15;

/** The dates in a case, each with the event that the words beside it name. */
export async function claimDates(texts: CaseText[], today: string): Promise<ClaimDate[]> {
  const dates: ClaimDate[] = [];
  for (const { source, text, current } of texts) {
    const found = await findDates(text, today);
    found.forEach((date, position) => {
      const yearsAgo = Number.parseInt(today, 10) - Number.parseInt(date.days[0] ?? today, 10);
      if (!current && (date.relative || yearsAgo > MAX_YEARS_AGO)) return;
      const previous = found[position - 1];
      const end = date.index + date.text.length;
      const earlier = text.slice(
        Math.max(date.index - REACH, previous ? previous.index + previous.text.length : 0),
        date.index,
      );
      const later = text.slice(end, Math.min(end + REACH, found[position + 1]?.index ?? Infinity));
      dates.push({
        ...date,
        source,
        event: eventOf(earlier.split(SENTENCE_END).at(-1) ?? "", later.split(SENTENCE_END)[0] ?? "", date.text),
      });
    });
    if (dates.length >= MAX_DATES) break;
  }
  return dates.slice(0, MAX_DATES);
}

function eventOf(before: string, after: string, date: string): ClaimEvent | null {
  const [clauseBefore = "", clauseAfter = ""] = [
    before.split(CLAUSE_END).at(-1),
    after.split(CLAUSE_END).find((clause) => clause.trim()),
  ];
  // Japanese and Korean name the event after its date, unless a label precedes it.
  const eventFollows = /[\u3040-\ud7af]/.test(date) && !/[:：|は]\W*$|[은는] $/.test(before);
  const places = eventFollows ? [clauseAfter, before] : [clauseBefore, clauseAfter, before, after];
  return places.flatMap((words) => CUES.filter(([, cue]) => cue.test(words)))[0]?.[0] ?? null;
}
