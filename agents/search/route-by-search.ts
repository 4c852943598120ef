import { termsOf } from "./terms-of.ts";

interface Candidate {
  name: string;
  description: string;
  examples: string[];
}

const CLAUSE_BREAK = /[.,;:!?\n。、，；！？]|\b(?:and|also|then|plus)\b|그리고/i;
const indexes = new WeakMap<Candidate[], Set<string>[]>();

/** The specialists whose descriptions and examples fit some part of the request, in the team's order. */
export function routeBySearch(specialists: Candidate[], request: string): string[] {
  const index =
    indexes.get(specialists) ??
    specialists.map(({ name, description, examples }) => new Set(termsOf([name, description, ...examples].join("\n"))));
  indexes.set(specialists, index);
  const chosen = new Set<number>();
  for (const clause of request.split(CLAUSE_BREAK)) {
    const weights = termsOf(clause).map((term) => ({ term, owners: index.filter((own) => own.has(term)).length }));
    const scores = index.map((own) => weights.reduce((sum, w) => sum + (own.has(w.term) ? w.owners ** -2 : 0), 0));
    const best = Math.max(...scores);
    if (best >= 1) chosen.add(scores.indexOf(best));
  }
  return specialists.filter((_, at) => chosen.has(at)).map(({ name }) => name);
}
