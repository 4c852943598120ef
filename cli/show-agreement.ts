import type { AgreementReport, DecidedCase, Tally, TeamAgreement } from "../contracts/agreement.ts";
import { colors, oneLine, share, table } from "./terminal.ts";

/** Without `--cases`, so many of the overruled cases are listed. */
const CASES_SHOWN = 10;

const sizeOf = ({ agreed, overruled }: Tally) => agreed.length + overruled.length;
const agreedIn = (tally: Tally) => share(tally.agreed.length, sizeOf(tally));
const percent = (rate: number) => `${Math.round(100 * rate)}%`;
const named = (name: string, title: string) =>
  title.toLowerCase() === name.toLowerCase() ? name : `${title} (${name})`;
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
  const { team, overall, range, baseline, settled, unsettled, specialists, months, unadvised } = agreement;
  const heading = colors.bold(`${oneLine(named(team, agreement.title))}: ${cases.length} decided`);
  const leftOut = unadvised.length
    ? [
        `Left out, since the team gave no recommendation: ${unadvised.length}. A recommendation needs a model, and a team with stances.`,
      ]
    : [];
  const listed = everyCase ? [showCases(cases, agreement)] : showOverruled(cases, agreement);
  if (!range || !baseline) return [heading, ...leftOut, ...listed].join("\n\n");
  const tallies = (name: string, rows: [string, Tally][]) =>
    tableOf([[name, "Agreed"], ...rows.map(([label, tally]) => [label, agreedIn(tally)])]);
  return [
    heading,
    [
      `People decided as the team recommended in ${agreedIn(overall)}.`,
      `With this many cases, the true rate is likely between ${percent(range[0])} and ${percent(range[1])}.`,
      `Always recommending ${oneLine(baseline.verdict)} would have matched ${agreedIn(baseline)}.`,
      ...leftOut,
    ].join("\n"),
    tableOf([
      ["Recommendation", "Overruled"],
      ["settled", share(settled.overruled.length, sizeOf(settled))],
      ["not settled", share(unsettled.overruled.length, sizeOf(unsettled))],
    ]),
    tallies(
      "Specialist",
      specialists.map((each) => [named(each.name, each.title), each]),
    ),
    tallies(
      "Month",
      months.map((each) => [each.month, each]),
    ),
    showConfusion(agreement),
    ...listed,
  ].join("\n\n");
}

function showConfusion({ stances, confusion }: TeamAgreement): string {
  const countOf = (recommendation: string, verdict: string) =>
    confusion.find((cell) => cell.recommendation === recommendation && cell.verdict === verdict)?.cases.length ?? 0;
  const rows = stances.map((stance) => [stance, ...stances.map((verdict) => String(countOf(stance, verdict)))]);
  return tableOf([["Recommended ↓  Decided →", ...stances], ...rows]);
}

/** Those that were settled come first, since they are the ones that a reader would have trusted. */
function showOverruled(cases: DecidedCase[], agreement: TeamAgreement): string[] {
  const ids = new Set(agreement.overall.overruled);
  const overruled = cases.filter(({ id }) => ids.has(id)).sort((a, b) => Number(b.settled) - Number(a.settled));
  if (overruled.length === 0) return [];
  const which =
    overruled.length > CASES_SHOWN
      ? `${CASES_SHOWN} of the ${overruled.length} overruled cases`
      : "The overruled cases";
  return [
    `${which} (--cases lists every decided case):\n${showCases(overruled.slice(0, CASES_SHOWN), { specialists: [] })}`,
  ];
}

function showCases(cases: DecidedCase[], { specialists }: Pick<TeamAgreement, "specialists">): string {
  const names = specialists.map(({ name }) => name);
  const rows = cases.map(({ id, day, recommendation, settled, stances, decision, title }) => [
    id,
    day,
    ...names.map((name) => (Object.hasOwn(stances, name) && stances[name]) || "-"),
    `${recommendation ?? "-"}${settled ? " (settled)" : ""}`,
    decision.verdict,
    title,
  ]);
  return tableOf([
    ["Case", "Day", ...specialists.map(({ title }) => title), "Recommended", "Decided", "Title"],
    ...rows,
  ]);
}
