import type { Turn } from "../contracts/case.ts";
import { assumedFacts } from "../contracts/fact-values.ts";
import type { Fact } from "../contracts/facts.ts";
import { plain } from "./terminal.ts";

const SHOWN_CHARACTERS = 100;

function oneLine(text: string): string {
  const characters = [...plain(text).replace(/\s+/g, " ")];
  return characters.slice(0, SHOWN_CHARACTERS).join("") + (characters.length > SHOWN_CHARACTERS ? "…" : "");
}

/** As `--fact` takes it. */
const pairOf = (name: string, value: unknown) =>
  oneLine(`${name}=${typeof value === "string" ? value : JSON.stringify(value)}`);

const originOf = ({ by, quote }: Fact) => (by === "user" ? " (given)" : quote ? `, from "${oneLine(quote)}"` : "");

/** What the team understood of the request, what it assumes, and what it could not read. */
export function factLines({ team, facts, unreadFacts = [] }: Turn): string[] {
  const understood = Object.entries(facts).map(([name, fact]) => pairOf(name, fact.value) + originOf(fact));
  const assumed = Object.entries(assumedFacts(team, facts)).map(([name, value]) => pairOf(name, value));
  return [
    ...understood.map((line) => `understood: ${line}`),
    ...(assumed.length ? [`assumed: ${assumed.join(", ")}`] : []),
    ...(unreadFacts.length ? [`not read: ${plain(unreadFacts.join(", "))}`] : []),
  ];
}

/** Longer requests are not repeated on the screen. */
const REPEATED_CHARACTERS = 200;

/** The command that asks again with a fact put right. Nothing for a team that has no facts. */
export function correctionOf(caseId: string, { team, facts, unreadFacts = [], request }: Turn): string[] {
  const name = unreadFacts[0] ?? Object.keys(facts)[0] ?? Object.keys(team.facts ?? {})[0];
  if (!name) return [];
  // Every shell leaves these characters alone between double quotes.
  const isSafe = request.length <= REPEATED_CHARACTERS && /^(?!-)[\p{L}\p{M}\p{N} ,.?':;()、。？-]+$/u.test(request);
  return [`Correct a fact: plenum ask --case ${caseId} --fact ${name}=… "${isSafe ? request : "…"}"`];
}
