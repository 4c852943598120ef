import type { AgreementReport, DecidedCase, Tally, TeamAgreement } from "../contracts/agreement.ts";
import { phrase } from "../contracts/language.ts";
import { TURN_WORDS } from "../contracts/turn-words.ts";
import { colors, oneLine, share, table } from "./terminal.ts";

/** Without `--cases`, this many of the overruled cases are listed. */
const CASES_SHOWN = 10;

const WORDS = {
  decidedCount: phrase<number>({ en: (n) => `${n} decided`, ja: (n) => `決定済み${n}件`, ko: (n) => `결정 ${n}건` }),
  leftOut: phrase<number>({
    en: (n) =>
      `Left out, since the team gave no recommendation: ${n}. A recommendation needs a model, and a team with stances.`,
    ja: (n) => `推奨がないため除外: ${n}件。推奨には、モデルと、stancesのあるチームが必要です。`,
    ko: (n) => `권고가 없어 제외: ${n}건. 권고에는 모델과 stances가 있는 팀이 필요합니다.`,
  }),
  overall: phrase<string>({
    en: (agreed) => `People decided as the team recommended in ${agreed}.`,
    ja: (agreed) => `推奨どおりに決定された割合: ${agreed}`,
    ko: (agreed) => `권고대로 결정된 비율: ${agreed}`,
  }),
  range: phrase<string[]>({
    en: ([low, high]) => `With this many cases, the true rate is likely between ${low} and ${high}.`,
    ja: ([low, high]) => `この件数では、実際の一致率は${low}から${high}の間と見込まれます。`,
    ko: ([low, high]) => `이 건수로 보면 실제 일치율은 ${low}에서 ${high} 사이로 추정됩니다.`,
  }),
  baseline: phrase<{ verdict: string; agreed: string }>({
    en: ({ verdict, agreed }) => `Always recommending ${verdict} would have matched ${agreed}.`,
    ja: ({ verdict, agreed }) => `常に「${verdict}」を推奨した場合の一致率: ${agreed}`,
    ko: ({ verdict, agreed }) => `항상 ‘${verdict}’ 권고만 했을 때의 일치율: ${agreed}`,
  }),
  overruledCases: phrase<{ shown: number; all: number }>({
    en: ({ shown, all }) =>
      `${shown < all ? `${shown} of the ${all}` : "The"} overruled cases (--cases lists every decided case):`,
    ja: ({ shown, all }) => `推奨が覆った${all}件${shown < all ? `のうち${shown}件` : ""}（全件は --cases）:`,
    ko: ({ shown, all }) => `권고가 뒤집힌 ${all}건${shown < all ? ` 중 ${shown}건` : ""}(전체 목록은 --cases):`,
  }),
  recommendation: phrase({ en: "Recommendation", ja: "推奨", ko: "권고" }),
  overruled: phrase({ en: "Overruled", ja: "覆った割合", ko: "뒤집힌 비율" }),
  agreed: phrase({ en: "Agreed", ja: "一致率", ko: "일치율" }),
  specialist: phrase({ en: "Specialist", ja: "専門家", ko: "전문가" }),
  month: phrase({ en: "Month", ja: "月", ko: "월" }),
  recommended: phrase({ en: "Recommended", ja: "推奨", ko: "권고" }),
  decided: phrase({ en: "Decided", ja: "決定", ko: "결정" }),
  case: phrase({ en: "Case", ja: "案件ID", ko: "케이스 ID" }),
  day: phrase({ en: "Day", ja: "決定日", ko: "결정일" }),
  title: phrase({ en: "Title", ja: "タイトル", ko: "제목" }),
};

const sizeOf = ({ agreed, overruled }: Tally) => agreed.length + overruled.length;
const agreedIn = (tally: Tally) => share(tally.agreed.length, sizeOf(tally));
const percent = (rate: number) => `${Math.round(100 * rate)}%`;
const named = (name: string, title: string) =>
  title.toLowerCase() === name.toLowerCase() ? name : `${title} (${name})`;
const labelIn = ({ labels }: TeamAgreement, name: string) => (Object.hasOwn(labels, name) && labels[name]) || name;
const tableOf = (rows: string[][]) => table(rows.map((row) => row.map((cell) => oneLine(cell, 60))));

export const showAgreement = ({ teams, cases }: AgreementReport, everyCase = false): string =>
  teams
    .map((team) =>
      showTeam(
        team,
        cases.filter((each) => each.team === team.team),
        everyCase,
      ),
    )
    .join("\n\n\n");

function showTeam(agreement: TeamAgreement, cases: DecidedCase[], everyCase: boolean): string {
  const { team, language, overall, range, baseline, settled, unsettled, specialists, months, unadvised } = agreement;
  const heading = colors.bold(
    `${oneLine(named(team, agreement.title))}: ${WORDS.decidedCount(language, cases.length)}`,
  );
  const leftOut = unadvised.length ? [WORDS.leftOut(language, unadvised.length)] : [];
  const listed = everyCase ? [showCases(cases, agreement)] : showOverruled(cases, agreement);
  if (!range || !baseline) return [heading, ...leftOut, ...listed].join("\n\n");
  const tallies = (name: string, rows: [string, Tally][]) =>
    tableOf([[name, WORDS.agreed(language)], ...rows.map(([label, tally]) => [label, agreedIn(tally)])]);
  return [
    heading,
    [
      WORDS.overall(language, agreedIn(overall)),
      WORDS.range(language, range.map(percent)),
      WORDS.baseline(language, { verdict: oneLine(labelIn(agreement, baseline.verdict)), agreed: agreedIn(baseline) }),
      ...leftOut,
    ].join("\n"),
    tableOf([
      [WORDS.recommendation(language), WORDS.overruled(language)],
      [TURN_WORDS.settled(language), share(settled.overruled.length, sizeOf(settled))],
      [TURN_WORDS.unsettled(language), share(unsettled.overruled.length, sizeOf(unsettled))],
    ]),
    tallies(
      WORDS.specialist(language),
      specialists.map((each) => [each.title, each]),
    ),
    tallies(
      WORDS.month(language),
      months.map((each) => [each.month, each]),
    ),
    showConfusion(agreement),
    ...listed,
  ].join("\n\n");
}

function showConfusion(agreement: TeamAgreement): string {
  const { language, stances, confusion } = agreement;
  const label = (stance: string) => labelIn(agreement, stance);
  const countOf = (recommendation: string, verdict: string) =>
    confusion.find((cell) => cell.recommendation === recommendation && cell.verdict === verdict)?.cases.length ?? 0;
  const rows = stances.map((stance) => [label(stance), ...stances.map((verdict) => String(countOf(stance, verdict)))]);
  return tableOf([[`${WORDS.recommended(language)} ↓ ${WORDS.decided(language)} →`, ...stances.map(label)], ...rows]);
}

/** Settled cases come first, since they are the ones that a reader would have trusted. */
function showOverruled(cases: DecidedCase[], agreement: TeamAgreement): string[] {
  const ids = new Set(agreement.overall.overruled);
  const overruled = cases.filter(({ id }) => ids.has(id)).sort((a, b) => Number(b.settled) - Number(a.settled));
  if (overruled.length === 0) return [];
  const shown = overruled.slice(0, CASES_SHOWN);
  const heading = WORDS.overruledCases(agreement.language, { shown: shown.length, all: overruled.length });
  return [`${heading}\n${showCases(shown, { ...agreement, specialists: [] })}`];
}

function showCases(cases: DecidedCase[], agreement: TeamAgreement): string {
  const { language, specialists } = agreement;
  const label = (stance: string | null | undefined) => (stance ? labelIn(agreement, stance) : "-");
  const rows = cases.map(({ id, day, recommendation, settled, stances, decision, title }) => [
    id,
    day,
    ...specialists.map(({ name }) => label(Object.hasOwn(stances, name) ? stances[name] : null)),
    `${label(recommendation)}${settled ? ` (${TURN_WORDS.settled(language)})` : ""}`,
    label(decision.verdict),
    title,
  ]);
  const headings = (...words: ("case" | "day" | "recommended" | "decided" | "title")[]) =>
    words.map((word) => WORDS[word](language));
  return tableOf([
    [
      ...headings("case", "day"),
      ...specialists.map(({ title }) => title),
      ...headings("recommended", "decided", "title"),
    ],
    ...rows,
  ]);
}
