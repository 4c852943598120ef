import type { Document, Passage } from "../../contracts/document.ts";
import { countTokens } from "../../model/count-tokens.ts";
import { interleave } from "./interleave.ts";
import type { Shelf } from "./library.ts";
import { searchAttachments } from "./search-attachments.ts";

/** Small models read slowly. The request and the attachments each choose some, up to two more in all. */
const MAX_FOUND = 5;
/** An account of a case has many subjects, and its best passages may all be about one. These are for the others. */
const MAX_FURTHER = 2;
const MIN_ACCOUNT_BYTES = 120;
/** The share of the room that is kept for the library when the attachments could fill it all. */
const LIBRARY_SHARE = 0.4;
/** The share in which short files go whole, beside a file that is too long to. */
const SHORT_FILES_SHARE = 0.4;
/** What an item's id and layout add to its text and source. */
const ITEM_TOKENS = 12;
/** How much of the attachments' text drives a search. */
const MAX_DRIVING_FILES = 5;
const MAX_DRIVING_PASSAGES = 16;
/** A shorter request, such as "Review this claim", says less about what to look for than its attachments do. */
const MIN_TELLING_BYTES = 40;

interface Gathering {
  library: (Shelf & { parts?: Shelf[] }) | undefined;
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
  const parts = library ? (library.parts ?? [library]) : [];
  const candidates = interleave(parts.map((part) => searchLibrary(part, queries, byFile(ranked, attachments))));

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
export function rankAttachments(attachments: Document[], queries: string[], room: number): Passage[] {
  const search = (query: string) => searchAttachments(attachments, query, Number.POSITIVE_INFINITY);
  const files = attachments.map(({ passages }) => passages);
  const short = shortFiles(files, room * SHORT_FILES_SHARE);
  const isShort = new Set(short.flat());
  const searchLong = (query: string) => search(query).filter((passage) => !isShort.has(passage));
  const asked = interleave(queries.map(search));
  const matches = interleave([asked, short.length < files.length ? searchByFiles(short, searchLong) : []]);
  const openings = files.flatMap((passages) => passages.slice(0, 1));
  const all = [
    ...new Set([...matches.slice(0, MAX_FOUND), ...interleave(short), ...openings, ...matches, ...interleave(files)]),
  ];
  return [...new Set([...byFile(all, attachments).flatMap((passages) => passages.slice(0, 1)), ...all])];
}

/** Ranked passages in one list for each file, the file with the best passage first. */
export function byFile(ranked: Passage[], attachments: Document[]): Passage[][] {
  const owners = new Map(attachments.flatMap((file) => file.passages.map((passage) => [passage, file])));
  const groups = new Map(ranked.map((passage): [Document | undefined, Passage[]] => [owners.get(passage), []]));
  for (const passage of ranked) groups.get(owners.get(passage))?.push(passage);
  return [...groups.values()];
}

/** As many of the shortest files as fit whole. */
function shortFiles(files: Passage[][], room: number): Passage[][] {
  const shortestFirst = files.toSorted((a, b) => a.length - b.length);
  const fitting = new Set<Passage | undefined>(takeWithin(shortestFirst.flat(), room));
  return shortestFirst.filter((passages) => fitting.has(passages.at(-1)));
}

export function searchLibrary(library: Shelf, queries: string[], files: Passage[][]): Passage[] {
  const search = (query: string) => library.search(query, MAX_FOUND);
  const asked = interleave(queries.map(search));
  const told = searchByFiles(files, search);
  const isTelling = Buffer.byteLength(queries[0] ?? "") >= MIN_TELLING_BYTES;
  const shares = isTelling ? [asked.slice(0, 3), told.slice(0, 4)] : [told.slice(0, 5), asked.slice(0, 2)];
  const chosen = interleave(shares);
  const found = [...new Set([...chosen, ...asked])].slice(0, Math.max(MAX_FOUND, chosen.length));
  const account = [queries.at(-1), ...drivingTexts(files)].join("\n");
  if (Buffer.byteLength(account) < MIN_ACCOUNT_BYTES) return found;
  for (let count = 0; count < MAX_FURTHER; count++) found.push(...library.search(account, 1, found));
  return found;
}

/** Each file has a search of its own, as a form's or an invoice's words would drown the account of what happened. */
function searchByFiles(files: Passage[][], search: (query: string) => Passage[]): Passage[] {
  return interleave(drivingTexts(files).map(search));
}

function drivingTexts(files: Passage[][]): string[] {
  const textOf = (passages: Passage[]) => passages.map(({ text }) => text).join("\n");
  return files.slice(0, MAX_DRIVING_FILES).map((file) => textOf(file.slice(0, MAX_DRIVING_PASSAGES)));
}

export function cost(passages: Passage[]): number {
  return passages.reduce((sum, { source, text }) => sum + countTokens(source) + countTokens(text) + ITEM_TOKENS, 0);
}

/** The longest start of the list that fits. */
export function takeWithin(passages: Passage[], room: number): Passage[] {
  let left = room;
  const end = passages.findIndex((passage) => {
    left -= cost([passage]);
    return left < 0;
  });
  return end < 0 ? passages : passages.slice(0, end);
}
