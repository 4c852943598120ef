import { paragraphs, section } from "../../agents/prompt-parts.ts";
import type { Specialist } from "../../contracts/team.ts";

/** The examples of a specialist that the router reads, and the length past which one is passed over. */
const EXAMPLES_EACH = 2;
const EXAMPLE_CHARACTERS = 120;

/** A request, under the specialists that search found for it. */
export const showRequest = (request: string, matches: string[]) =>
  `Keyword matches:${matches.map((name) => `\n${name}: match`).join("") || " none"}\nRequest:\n${request}`;

/**
 * The same for every request to a team, so that a server's prefix cache holds it. Without worked examples, a small model
 * names nearly everyone. With them it keeps close to the matches, and a larger one sees that it may overrule them.
 */
export function routeInstructions(description: string, authors: Specialist[]): string {
  const menu = authors.map((author) => {
    const examples = shortExamples(author).slice(0, EXAMPLES_EACH);
    return [`- ${author.name}: ${author.description}`, ...examples.map((example) => `"${example}"`)].join(" ");
  });
  return paragraphs(
    `You pick the specialists who should answer a request. The team: ${description}`,
    section("Specialists", menu),
    'Pick each one whose subject the request asks about, and no other. If it is about none of them, pick none. Keyword matches are a guess, which may be wrong. Answer in JSON: {"agents": [names]}',
    "Examples:",
    ...workedExamples(authors),
  );
}

const shortExamples = ({ examples }: Specialist) => examples.filter(({ length }) => length <= EXAMPLE_CHARACTERS);

function workedExamples(authors: Specialist[]): string[] {
  const pick = (...places: number[]) =>
    authors.filter((_, at) => places.some((place) => place % authors.length === at));
  const namesOf = (some: Specialist[]) => some.map(({ name }) => name);
  const requestFor = (author: Specialist, turn: number) => {
    const examples = shortExamples(author);
    return examples[(EXAMPLES_EACH + turn) % examples.length] ?? `(something for ${author.name})`;
  };
  const example = (matched: Specialist[], needed: Specialist[]) => {
    const request = needed.map((author) => requestFor(author, needed.length - 1)).join(" ") || "(on another subject)";
    return `${showRequest(request, namesOf(matched))}\n${JSON.stringify({ agents: namesOf(needed) })}`;
  };
  const examples = [
    example(pick(0), pick(0)),
    example(pick(1, 2), pick(1, 2)),
    example([], []),
    example([], pick(3)),
    example(pick(0, 1), pick(1)),
  ];
  return [...new Set(examples)];
}
