import type { Document, Passage } from "../../contracts/document.ts";
import { countTokens } from "../../model/count-tokens.ts";
import { interleave } from "./interleave.ts";
import type { Library } from "./library.ts";
import { searchAttachments } from "./search-attachments.ts";

/** Small models read slowly. With attachments there is one more, so that they and the request choose half each. */
const MAX_FOUND = 5;
/** The share of the room that is kept for the library when the attachments could fill it all. */
const LIBRARY_SHARE = 0.4;
/** The share in which short files go whole, beside a file that is too long to. */
const SHORT_FILES_SHARE = 0.4;
/** What an item's id and layout add to its text and source. */
const ITEM_TOKENS = 12;
/** How much of the attachments' text drives a search. */
const MAX_DRIVING_PASSAGES = 24;
/** A shorter request, such as "Review this claim", says less about what to look for than its attachments do. */
const MIN_TELLING_BYTES = 40;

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
  const conversation = [...new Set([earlierRequests[0], earlierRequests.at(-1), request])].filter(Boolean).join("\n");
  const queries = [...new Set([request, conversation])];
  const ranked = rankAttachments(attachments, queries, room);
  const candidates = library ? searchLibrary(library, request, queries, ranked) : [];

  const attached = takeWithin(ranked, room - cost(takeWithin(candidates, room * LIBRARY_SHARE)));
  const included = new Set(attached);
  return {
    attached,
    found: takeWithin(candidates, room - cost(attached)),
    leftOut: attachments.filter(({ passages }) => !passages.every((one) => included.has(one))).map(({ name }) => name),
  };
}

/**
 * Every passage. The best of each file leads, so that each is represented. Then the short files, which tend to state the
 * case, take turns with what matches the request and what matches them in the long files, which tend to hold its terms.
 */
function rankAttachments(attachments: Document[], queries: string[], room: number): Passage[] {
  const search = (query: string) => searchAttachments(attachments, query, Number.POSITIVE_INFINITY);
  const files = attachments.map(({ passages }) => passages);
  const short = shortFiles(files, room * SHORT_FILES_SHARE);
  const isShort = new Set(short);
  const asked = interleave(queries.map(search));
  const told = search(textOf(short)).filter((passage) => !isShort.has(passage));
  const openings = files.flatMap((passages) => passages.slice(0, 1));
  const matches = interleave([asked, told]);
  const all = [...new Set([...matches.slice(0, MAX_FOUND), ...short, ...openings, ...matches, ...interleave(files)])];
  const best = new Set(
    files.map((passages) => {
      const own = new Set(passages);
      return all.find((passage) => own.has(passage));
    }),
  );
  return [...all.filter((passage) => best.has(passage)), ...all.filter((passage) => !best.has(passage))];
}

/** The passages of as many of the shortest files as fit whole. */
function shortFiles(files: Passage[][], room: number): Passage[] {
  const shortestFirst = files.toSorted((a, b) => a.length - b.length);
  const fitting = new Set<Passage | undefined>(takeWithin(shortestFirst.flat(), room));
  return interleave(shortestFirst.filter((passages) => fitting.has(passages.at(-1))));
}

function searchLibrary(library: Library, request: string, queries: string[], attached: Passage[]): Passage[] {
  const asked = interleave(queries.map((query) => library.search(query, MAX_FOUND)));
  if (!attached.length) return asked.slice(0, MAX_FOUND);
  const told = library.search(textOf(attached), MAX_FOUND + 1);
  const isTelling = Buffer.byteLength(request) >= MIN_TELLING_BYTES;
  return interleave(isTelling ? [asked, told] : [told, asked.slice(0, 2)]).slice(0, MAX_FOUND + 1);
}

const textOf = (passages: Passage[]) =>
  passages
    .slice(0, MAX_DRIVING_PASSAGES)
    .map(({ text }) => text)
    .join("\n");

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
