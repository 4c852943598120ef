import { clausesOf, splitClauses } from "./clauses-of.ts";
import { cuesOf } from "./cues-of.ts";
import { keywordFinder } from "./keyword-finder.ts";

interface Candidate {
  name: string;
  description: string;
  examples: string[];
  keywords?: string[];
}

/** For each cue, how strongly it points to each specialist, in the team's order. */
type Index = Map<string, number[]>;

// Scores, where 1 is about one word that is a whole example of one specialist and of no other.
/** Enough to be the best fit for a clause that asks for something. */
const LIKELY = 0.3;
/** Enough to be a second need in a clause, or to be a need that is only stated. */
const CERTAIN = 0.9;
/** Enough to be the best fit for a request in which no clause has one. */
const POSSIBLE = 0.15;
/** Where another clause has a keyword, this one may well be only detail, and a statement surely is. */
const BESIDE_KEYWORDS = { asked: 0.5, stated: Infinity };
const MAX_STRENGTH = 1.5;
/** What a part of a keyword counts for, against a part of an example. */
const KEYWORD_IMPORTANCE = 0.1;
const SCRIPTS = [/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u, /\p{sc=Hang}/u];

const TEAMS_KEPT = 32;
const prepared = new Map<string, { index: Index; findKeywords: (text: string) => number[] }>();

/** Kept by content, as each stored turn has its own copy of its team. */
function prepare(specialists: Candidate[]) {
  const key = JSON.stringify(specialists, ["name", "description", "examples", "keywords"]);
  const team = prepared.get(key) ?? {
    index: indexSpecialists(specialists),
    findKeywords: keywordFinder(specialists.map(({ keywords = [] }) => keywords)),
  };
  if (prepared.size > TEAMS_KEPT) prepared.clear();
  prepared.set(key, team);
  return team;
}

/**
 * The specialists that some clause of the request is for, in the team's order. Keywords settle a clause; without any,
 * its likeness to descriptions and examples does. A request in a script that they never use cannot be ruled out, so it
 * goes to all.
 */
export function routeBySearch(specialists: Candidate[], request: string): string[] {
  const { index, findKeywords } = prepare(specialists);
  const clauses = clausesOf(request).map((clause) => ({ ...clause, named: findKeywords(clause.text) }));
  const enough = clauses.some(({ named }) => named.length > 0) ? BESIDE_KEYWORDS : { asked: LIKELY, stated: CERTAIN };
  const needed = clauses.flatMap(({ text, isBackground, named }) =>
    named.length > 0 ? named : choose(index, text, isBackground ? enough.stated : enough.asked),
  );
  const chosen = new Set(needed.length ? needed : choose(index, request, POSSIBLE));
  const isBlind = chosen.size === 0 && isInOtherScript(specialists, request);
  return specialists.filter((_, position) => isBlind || chosen.has(position)).map(({ name }) => name);
}

const isInOtherScript = (specialists: Candidate[], request: string) =>
  SCRIPTS.some(
    (script) =>
      script.test(request) &&
      !specialists.some(({ description, examples, keywords = [] }) =>
        [description, ...examples, ...keywords].some((text) => script.test(text)),
      ),
  );

/** The position of the best fit, then of the best fit for the cues that it leaves unexplained, and so on. */
function choose(index: Index, text: string, enough: number): number[] {
  const cues = cuesOf(text);
  // A long text matches more by chance.
  const dilution = Math.max(1, sum(cues.values()) / 4) ** 0.25;
  let rows = [...cues].flatMap(([cue, weight]) => {
    const row = index.get(cue);
    return row ? [row.map((strength) => (strength * weight) / dilution)] : [];
  });
  const chosen: number[] = [];
  while (rows.length) {
    const scores = rows.reduce((totals, row) => totals.map((total, position) => total + (row[position] ?? 0)));
    const best = Math.max(...scores);
    if (best < (chosen.length ? CERTAIN : enough)) break;
    const winner = scores.indexOf(best);
    chosen.push(winner);
    rows = rows.filter((row) => row[winner] !== Math.max(...row)).map((row) => row.with(winner, 0));
  }
  return chosen;
}

/** A cue counts for more the more a specialist uses it, and the less the others do. */
function indexSpecialists(specialists: Candidate[]): Index {
  const profiles = specialists.map(profileOf);
  const index: Index = new Map();
  for (const cue of new Set(profiles.flatMap((profile) => [...profile.keys()]))) {
    const uses = profiles.map((profile) => profile.get(cue) ?? 0);
    const total = sum(uses);
    index.set(
      cue,
      uses.map((use) => (use / total) * Math.min(MAX_STRENGTH, Math.sqrt(use))),
    );
  }
  return index;
}

/** How much a specialist uses each cue. A word is worth more in a short phrase than in a long one. */
function profileOf({ name, description, examples, keywords = [] }: Candidate): Map<string, number> {
  const profile = new Map<string, number>();
  const add = (phrase: string, importance = 1) => {
    const cues = cuesOf(phrase);
    const share = importance / Math.sqrt(Math.max(1, sum(cues.values())));
    for (const [cue, weight] of cues) profile.set(cue, (profile.get(cue) ?? 0) + weight * share);
  };
  add(name.replace(/(?<=[a-z])(?=[A-Z])/g, " "));
  // The fewer the examples, the more rests on the description.
  add(description, 7 / Math.sqrt(1 + examples.length));
  for (const phrase of examples.flatMap(splitClauses)) add(phrase);
  for (const keyword of keywords) add(keyword, KEYWORD_IMPORTANCE);
  return profile;
}

const sum = (numbers: Iterable<number>) => [...numbers].reduce((total, number) => total + number, 0);
