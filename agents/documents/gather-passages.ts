import type { Document, Passage } from "../../contracts/document.ts";
import { countTokens } from "../../model/count-tokens.ts";
import { termsOf } from "../search/terms-of.ts";
import { interleave } from "./interleave.ts";
import type { Library } from "./library.ts";
import { searchAttachments } from "./search-attachments.ts";

const MAX_FOUND = 5;
/** The share of the room that is kept for the library when the attachments could fill it all. */
const LIBRARY_SHARE = 0.4;
/** What an item's id and layout add to its text and source. */
const ITEM_TOKENS = 12;
/** How much of the attachments' text drives the search. */
const MAX_DRIVING_PASSAGES = 24;
/** A request with fewer terms, such as "Review this claim", says little about what to look for. */
const MIN_TELLING_TERMS = 4;

interface Gathering {
  library: Library | undefined;
  attachments: Document[];
  request: string;
  /** Oldest first. */
  earlierRequests: string[];
  /** In tokens, for both lists together. */
  room: number;
}

/** Each list is best first. `leftOut` names the attachments that did not go in whole. */
interface Gathered {
  attached: Passage[];
  found: Passage[];
  leftOut: string[];
}

/** The evidence from documents that a specialist gets before its first call. */
export function gatherPassages({ library, attachments, request, earlierRequests, room }: Gathering): Gathered {
  // A follow-up ("And the deadline?") leans on the first request, which states the case, and on the latest.
  const conversation = [...new Set([earlierRequests[0], earlierRequests.at(-1), request])].join("\n").trim();
  const queries = [...new Set([request, conversation])];
  const ranked = rankAttachments(attachments, queries);
  const candidates = library ? searchLibrary(library, queries, ranked) : [];

  const kept = cost(takeWithin(candidates, room * LIBRARY_SHARE));
  const isWhole = takeWithin(ranked, room - kept).length === ranked.length;
  const attached = isWhole ? ranked : takeWithin(ranked, room - kept);
  const included = new Set(attached);
  return {
    attached,
    found: takeWithin(candidates, room - cost(attached)),
    leftOut: attachments.filter(({ passages }) => !passages.every((one) => included.has(one))).map(({ name }) => name),
  };
}

/** Every passage: the best of each file, then the others that match, then each file in turn from its start. */
function rankAttachments(attachments: Document[], queries: string[]): Passage[] {
  const matches = interleave(queries.map((query) => searchAttachments(attachments, query, Number.POSITIVE_INFINITY)));
  const all = [
    ...new Set([
      ...matches.slice(0, 20),
      ...interleave([matches, interleave(attachments.map(({ passages }) => passages))]),
    ]),
  ];
  const best = new Set(
    attachments.map(({ passages }) => {
      const own = new Set(passages);
      return all.find((passage) => own.has(passage));
    }),
  );
  return [...all.filter((passage) => best.has(passage)), ...all.filter((passage) => !best.has(passage))];
}

function searchLibrary(library: Library, queries: string[], attached: Passage[]): Passage[] {
  const driving = attached.slice(0, MAX_DRIVING_PASSAGES).map(({ text }) => text);
  const asked = queries.map((query) => library.search(query, MAX_FOUND));
  if (!driving.length) return interleave(asked).slice(0, MAX_FOUND);
  const told = library.search([queries.at(-1), ...driving].join("\n"), MAX_FOUND);
  const telling = asked.filter((_, at) => termsOf(queries[at] ?? "").length >= MIN_TELLING_TERMS);
  return interleave([...telling, told]).slice(0, MAX_FOUND);
}

function cost(passages: Passage[]): number {
  return passages.reduce((sum, { source, text }) => sum + countTokens(source) + countTokens(text) + ITEM_TOKENS, 0);
}

/** The longest start of the list that fits. */
function takeWithin(passages: Passage[], room: number): Passage[] {
  let left = room;
  const end = passages.findIndex((passage) => {
    left -= cost([passage]);
    return left < 0;
  });
  return end < 0 ? passages : passages.slice(0, end);
}
