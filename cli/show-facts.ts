import type { Turn } from "../contracts/case.ts";
import { assumedFacts } from "../contracts/fact-values.ts";
import type { Fact } from "../contracts/facts.ts";
import { phrase } from "../contracts/language.ts";
import { typedName } from "../contracts/turn-words.ts";
import { ANSWER_WORDS } from "../graphs/answer-words.ts";
import { plain } from "../model/plain.ts";
import { oneLine } from "./terminal.ts";

const WORDS = {
  understood: phrase({ en: "understood", ja: "読み取り", ko: "확인" }),
  assumed: phrase({ en: "assumed", ja: "仮定", ko: "가정" }),
  unread: phrase({ en: "not read", ja: "読み取り不可", ko: "읽지 못함" }),
  quoted: phrase<string>({
    en: (quote) => `, from "${quote}"`,
    ja: (quote) => ANSWER_WORDS.quoted("ja", quote),
    ko: (quote) => ANSWER_WORDS.quoted("ko", quote),
  }),
  correct: phrase({ en: "Correct a fact", ja: "事実を訂正するには", ko: "사실관계 정정" }),
};

/** What the team understood of the request, what it assumes, and what it could not read. */
export function factLines(turn: Turn): string[] {
  const { team, language, facts, unreadFacts = [] } = turn;
  // A fact is shown in the form that `--fact` accepts.
  const pairOf = (name: string, value: unknown) =>
    oneLine(`${typedName(turn, name)}=${typeof value === "string" ? value : JSON.stringify(value)}`);
  const originOf = ({ by, quote }: Fact) =>
    by === "user" ? ANSWER_WORDS.given(language) : quote ? WORDS.quoted(language, oneLine(quote)) : "";

  const understood = Object.entries(facts).map(([name, fact]) => pairOf(name, fact.value) + originOf(fact));
  const assumed = Object.entries(assumedFacts(team, facts)).map(([name, value]) => pairOf(name, value));
  const unread = unreadFacts.map((name) => typedName(turn, name));
  return [
    ...understood.map((line) => `${WORDS.understood(language)}: ${line}`),
    ...(assumed.length ? [`${WORDS.assumed(language)}: ${assumed.join(", ")}`] : []),
    ...(unread.length ? [`${WORDS.unread(language)}: ${plain(unread.join(", "))}`] : []),
  ];
}

/** Longer requests are not repeated on the screen. */
const REPEATED_CHARACTERS = 200;

export const asArgument = (text: string) => (text.includes(" ") ? `"${text}"` : text);

/** Returns the command that asks again with a corrected fact, or an empty list if the team has no facts. */
export function correctionOf(caseId: string, turn: Turn): string[] {
  const { team, language, facts, unreadFacts = [], request } = turn;
  const name = unreadFacts[0] ?? Object.keys(facts)[0] ?? Object.keys(team.facts ?? {})[0];
  if (!name) return [];
  // Every shell leaves these characters alone between double quotes.
  const isSafe = request.length <= REPEATED_CHARACTERS && /^(?!-)[\p{L}\p{M}\p{N} ,.?':;()、。？-]+$/u.test(request);
  const fact = asArgument(`${typedName(turn, name)}=…`);
  return [`${WORDS.correct(language)}: plenum ask --case ${caseId} --fact ${fact} "${isSafe ? request : "…"}"`];
}
