// Compares a team's recommendations with what people decided.
import type {
  AgreementQuery,
  AgreementReport,
  DecidedCase,
  ReportQuery,
  Tally,
  TeamAgreement,
} from "../contracts/agreement.ts";
import type { Case, Turn } from "../contracts/case.ts";
import { PlenumError } from "../contracts/errors.ts";
import { labelFor, roleTitle, titleOf } from "../contracts/labels.ts";
import type { Cases } from "./cases.ts";
import { eachCase, readOneOfMany } from "./each-case.ts";

/** The normal distribution's bound for 95%. */
const Z = 1.96;

/**
 * Yields each decided case that the query covers, newest first, with a summary of its decision. `onDamaged` gets the
 * ids of cases that cannot be read.
 */
export async function* eachDecided(
  cases: Cases,
  { team, from = "", to = "9999", timeZone }: AgreementQuery,
  { signal, onDamaged }: { signal?: AbortSignal; onDamaged(id: string): void },
): AsyncGenerator<{ current: Case; decided: DecidedCase }> {
  const dayOf = dayReader(timeZone);
  // "2026-03" as the end takes in the whole of March.
  const isBeforeEnd = (day: string) => day.slice(0, to.length) <= to;
  if (!isBeforeEnd(from)) throw new PlenumError("bad_request", `The period ends (${to}) before it begins (${from}).`);
  for await (const { id, createdAt, updatedAt } of eachCase(cases, { team }, signal)) {
    if (dayOf(updatedAt) < from || !isBeforeEnd(dayOf(createdAt))) continue;
    const current = await readOneOfMany(cases, id);
    if (current instanceof PlenumError) {
      if (current.code === "damaged_case") onDamaged(id);
      continue;
    }
    const turn = current.turns.findLast(({ decision }) => decision);
    if (!turn?.decision) continue;
    const day = dayOf(turn.decision.at);
    if (day < from || !isBeforeEnd(day)) continue;
    const decided = {
      id,
      team: current.team,
      title: current.title,
      turn: turn.index,
      recommendation: turn.recommendation?.stance ?? null,
      settled: turn.recommendation?.settled ?? false,
      stances: Object.fromEntries(turn.opinions.flatMap(({ agent, stance }) => (stance ? [[agent, stance]] : []))),
      decision: turn.decision,
      day,
    };
    yield { current, decided };
  }
}

function dayReader(timeZone?: string): (moment: string) => string {
  try {
    // Sweden writes dates as YYYY-MM-DD.
    const { format } = new Intl.DateTimeFormat("sv-SE", { timeZone });
    // An imported case may hold any text as a time.
    return (moment) => format(Date.parse(moment) || 0);
  } catch {
    throw new PlenumError("bad_request", `There is no time zone "${timeZone}". Name one such as Asia/Seoul.`);
  }
}

export async function reportAgreement(
  cases: Cases,
  query: ReportQuery,
  signal?: AbortSignal,
): Promise<AgreementReport> {
  const all: DecidedCase[] = [];
  const damaged: string[] = [];
  const stances = new Map<string, Set<string>>();
  const newest = new Map<string, Titles>();
  for await (const { current, decided } of eachDecided(cases, query, { signal, onDamaged: (id) => damaged.push(id) })) {
    all.push(decided);
    const turn = current.turns[decided.turn];
    if (turn && !newest.has(decided.team))
      newest.set(decided.team, { team: turn.team, language: query.language ?? turn.language });
    const listed = decided.recommendation === null ? [] : (turn?.team.stances ?? []);
    stances.set(decided.team, new Set([...(stances.get(decided.team) ?? []), ...listed]));
  }
  const teams = sorted(groupBy(all, ({ team }) => team)).map(([team, own]) =>
    agreementOf(team, own, [...(stances.get(team) ?? [])], newest.get(team)),
  );
  return { teams, cases: all, damaged };
}

type Titles = Pick<Turn, "team" | "language">;

function agreementOf(team: string, decided: DecidedCase[], stances: string[], titles?: Titles): TeamAgreement {
  const advised = decided.filter(({ recommendation }) => recommendation !== null);
  const overall = tally(advised);
  const byVerdict = groupBy(advised, ({ decision }) => decision.verdict);
  const [commonest] = byVerdict.toSorted((a, b) => b[1].length - a[1].length)[0] ?? [];
  const specialists = new Set(advised.flatMap((each) => Object.keys(each.stances)));
  const named = new Set([...stances, ...decided.map(({ decision }) => decision.verdict)]);
  return {
    team,
    language: titles?.language ?? "en",
    labels: Object.fromEntries([...named].map((name) => [name, titles ? labelFor(titles, name) : name])),
    title: titleOf({ name: team, title: titles?.team.title }, titles?.language),
    overall,
    range: overall.rate === null ? null : wilsonInterval(overall.rate, advised.length),
    baseline: commonest === undefined ? null : { verdict: commonest, ...tally(advised, () => commonest) },
    settled: tally(advised.filter(({ settled }) => settled)),
    unsettled: tally(advised.filter(({ settled }) => !settled)),
    specialists: [...specialists].map((name) => {
      const spoken = advised.filter((each) => Object.hasOwn(each.stances, name));
      return { name, title: titles ? roleTitle(titles, name) : name, ...tally(spoken, (each) => each.stances[name]) };
    }),
    months: sorted(groupBy(advised, ({ day }) => day.slice(0, 7))).map(([month, own]) => ({ month, ...tally(own) })),
    stances,
    confusion: byVerdict.flatMap(([verdict, own]) =>
      groupBy(own, (each) => each.recommendation ?? "").map(([recommendation, cell]) => ({
        recommendation,
        verdict,
        cases: idsOf(cell),
      })),
    ),
    unadvised: idsOf(decided.filter(({ recommendation }) => recommendation === null)),
  };
}

const idsOf = (some: DecidedCase[]) => some.map(({ id }) => id);

function tally(
  some: DecidedCase[],
  adviceOf = (each: DecidedCase): string | null | undefined => each.recommendation,
): Tally {
  const agrees = (each: DecidedCase) => adviceOf(each) === each.decision.verdict;
  const agreed = idsOf(some.filter(agrees));
  return {
    agreed,
    overruled: idsOf(some.filter((each) => !agrees(each))),
    rate: some.length ? agreed.length / some.length : null,
  };
}

function wilsonInterval(rate: number, count: number): [number, number] {
  const spread = Z ** 2 / count;
  const middle = (rate + spread / 2) / (1 + spread);
  const half = Math.sqrt(spread * rate * (1 - rate) + spread ** 2 / 4) / (1 + spread);
  return [Math.max(0, middle - half), Math.min(1, middle + half)];
}

type Groups = [key: string, DecidedCase[]][];

function groupBy(some: DecidedCase[], keyOf: (each: DecidedCase) => string): Groups {
  const groups = new Map<string, DecidedCase[]>();
  for (const each of some) {
    const group = groups.get(keyOf(each)) ?? [];
    groups.set(keyOf(each), group);
    group.push(each);
  }
  return [...groups];
}

const sorted = (groups: Groups) => groups.toSorted(([a], [b]) => (a < b ? -1 : 1));
