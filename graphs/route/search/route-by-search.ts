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

// The next four constants are scores. A word scores about 1 if it is a whole example of one specialist, and no other
// uses it.
/** The best specialist for a clause that asks for something needs this score. */
const LIKELY = 0.3;
/** A second specialist for a clause, or any specialist for a clause that only states a fact, needs this score. */
const CERTAIN = 0.9;
/** If no clause finds a specialist, the best one for the whole request needs this score. */
const POSSIBLE = 0.15;
/**
 * Once some clause has a keyword, the others are probably detail. A clause that asks needs a higher score, and a
 * statement never counts.
 */
const BESIDE_KEYWORDS = { asked: 0.5, stated: Infinity };
const MAX_STRENGTH = 1.5;
/** The weight of a cue that comes from a keyword, where one from an example has 1. */
const KEYWORD_IMPORTANCE = 0.1;
const SCRIPTS = [/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u, /\p{sc=Hang}/u];

const TEAMS_KEPT = 32;
const prepared = new Map<string, { index: Index; findKeywords: (text: string) => number[] }>();

/**
 * Builds a team's index, or reuses it. The cache is keyed by content, because each stored turn has its own copy of its
 * team.
 */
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
 * Picks the specialists for a request without a model, and returns them in the team's order. A clause that has keywords
 * goes to their specialists, and any other is compared with the descriptions and examples. A request that matches
 * nobody goes to everyone if it is in a script that the team never uses, since it could not have matched.
 */
export function routeBySearch(specialists: Candidate[], request: string): string[] {
  const { index, findKeywords } = prepare(specialists);
  const clauses = clausesOf(request).map((clause) => ({ ...clause, named: findKeywords(clause.text) }));
  const enough = clauses.some(({ named }) => named.length > 0) ? BESIDE_KEYWORDS : { asked: LIKELY, stated: CERTAIN };
  const needed = clauses.flatMap(({ text, isBackground, named }) =>
    named.length > 0 ? named : choose(index, text, isBackground ? enough.stated : enough.asked),
  );
  const chosen = new Set(needed.length ? needed : choose(index, request, POSSIBLE));
  const goesToAll = chosen.size === 0 && isInOtherScript(specialists, request);
  return specialists.filter((_, position) => goesToAll || chosen.has(position)).map(({ name }) => name);
}

const isInOtherScript = (specialists: Candidate[], request: string) =>
  SCRIPTS.some(
    (script) =>
      script.test(request) &&
      !specialists.some(({ description, examples, keywords = [] }) =>
        [description, ...examples, ...keywords].some((text) => script.test(text)),
      ),
  );

/**
 * Returns the index of the best specialist for a text, then of the best for the cues that the first does not explain,
 * and so on.
 */
function choose(index: Index, text: string, enough: number): number[] {
  const cues = cuesOf(text);
  // A long text matches more cues by chance, so its scores are scaled down.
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
  // The fewer examples a specialist has, the more its description counts.
  add(description, 7 / Math.sqrt(1 + examples.length));
  for (const phrase of examples.flatMap(splitClauses)) add(phrase);
  for (const keyword of keywords) add(keyword, KEYWORD_IMPORTANCE);
  return profile;
}

const sum = (numbers: Iterable<number>) => [...numbers].reduce((total, number) => total + number, 0);
