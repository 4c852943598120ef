import type { Document, Passage } from "../../contracts/document.ts";
import type { FactValues } from "../../contracts/facts.ts";
import { languageTag } from "../../contracts/language.ts";
import { notice } from "../../contracts/notices/notice.ts";
import type { Notice } from "../../contracts/opinion.ts";
import { unreadPages } from "../unread-pages.ts";
import { splitDatesAndSums } from "./dates-and-sums.ts";
import { budgetsFor, fitsIn, passagesOf, takeWithin, tokensOf } from "./evidence-budget.ts";
import { interleave } from "./interleave.ts";
import type { Library, Shelf } from "./library.ts";
import type { OnProgress, Searchable } from "./open-index.ts";
import { type Query, searchPassages } from "./search-passages.ts";

/** If there are search terms, the request's own words count for less, since most of them would fit any request. */
const REQUEST_WEIGHT = 0.5;
/**
 * The text of up to this many attachments is used as a query. Each is a separate query, or else the words of an invoice
 * would drown those of an account of the loss.
 */
const MAX_DRIVING_FILES = 5;
const MAX_DRIVING_PASSAGES = 16;
/** If the attachments do not all fit, this share of their room is used for short files, which are included whole. */
const SHORT_FILES_SHARE = 0.4;
/** The attachments are searched for up to this many of the request's dates and sums. */
const MAX_FIGURES = 3;
/** A specialist gets this many passages of its own documents, even if the shared documents have used up the budget. */
const MIN_OWN_PASSAGES = 2;
/** If the shared documents do not fit whole, a specialist's own documents get this share of the budget on top. */
const OWN_SHARE = 0.25;
/** With no model, a person reads the search results, so only this many are given. */
const MAX_READER_PASSAGES = 5;
/** This is more passages than any budget can hold. */
const MAX_FOUND = 2000;

interface Asking {
  attachments: Document[];
  request: string;
  /** The oldest request comes first. */
  earlierRequests: string[];
  searchTerms?: string | undefined;
  /** Called while a large file is indexed. `done` and `total` count its passages. */
  onProgress?: OnProgress;
}

interface Gathering extends Asking {
  library: Library | undefined;
  facts?: FactValues | undefined;
  /** The model's window in tokens, or null with no model. */
  window: number | null;
  /**
   * The most tokens for all three lists. Only `own` is cut to fit, so that the other two are the same for every
   * specialist.
   */
  room?: number | undefined;
}

interface FirstEvidence {
  /** `shared` and `attached` are the same for all the specialists of a turn whose models have the same window. */
  shared: Passage[];
  attached: Passage[];
  own: Passage[];
  /** The notices name no specialist, so that the reader is told once for the whole team. */
  notices: Notice[];
  /** Whether `search_documents` could find a passage that is in none of the lists. */
  hasMore: boolean;
}

/**
 * Chooses the passages that a specialist has before its first model call. Documents that fit whole keep their own
 * order. Passages that were found by search come best first.
 */
export async function firstEvidence(gathering: Gathering): Promise<FirstEvidence> {
  const { library, attachments, facts, window, room = Number.POSITIVE_INFINITY } = gathering;
  const budgets = budgetsFor(window);
  const { passages: attached, cut } = await bestOfAttachments(gathering, budgets.attachments);
  const isAttached = new Set(attached);
  const accounts = attachments.map(({ passages }) => passages.filter((passage) => isAttached.has(passage)));

  const search = (searched: Shelf[]) => searchFor(gathering, searched, accounts);

  const shelves = library?.shelvesFor(facts) ?? [];
  const common = shelves.filter(({ isShared }) => isShared);
  const spare = budgets.all - tokensOf(attached);
  const shared = await readShelves(common, search, {
    isForModel: window !== null,
    budget: budgets.library,
    spare,
    least: 1,
    most: window ? MAX_FOUND : MAX_READER_PASSAGES,
  });
  const isSharedWhole = shared.length === passagesOf(common).length;
  const others = shelves.filter(({ isShared }) => !isShared);
  const wanted = await readShelves(others, search, {
    isForModel: window !== null,
    budget: isSharedWhole ? budgets.library - tokensOf(shared) : budgets.library * OWN_SHARE,
    spare: spare - tokensOf(shared),
    least: MIN_OWN_PASSAGES,
    most: window ? MAX_FOUND : common.length ? MIN_OWN_PASSAGES : MAX_READER_PASSAGES,
  });
  const own = takeWithin(wanted, room - tokensOf([...shared, ...attached]));

  const given = new Set([...shared, ...attached, ...own]);
  const documents = [...attachments, ...shelves.flatMap(({ documents }) => documents)];
  const searched = documents.filter(({ passages }) => passages.some((passage) => !given.has(passage)));
  const notices = documents.flatMap(unreadPages);
  if (cut.length) notices.push(notice("dropped_evidence.attachments", { files: cut }));
  if (!gathering.searchTerms && isOtherLanguage(gathering.request, searched)) notices.push(notice("other_language"));
  return { shared, attached, own, notices, hasMore: searched.length > 0 };
}

interface Allowance {
  /** False if a person reads the passages, who wants the best ones first even from a short document. */
  isForModel: boolean;
  /** These two are in tokens. The sections that are always read may exceed `budget`, up to `spare`. */
  budget: number;
  spare: number;
  /**
   * These two count passages. Each shelf gives `least` whatever the budget, and the search gives at most `most` in all.
   */
  least: number;
  most: number;
}

async function readShelves(shelves: Shelf[], search: (some: Shelf[]) => Promise<Passage[]>, allowance: Allowance) {
  const { isForModel, budget, spare, least, most } = allowance;
  const all = passagesOf(shelves);
  if (isForModel && fitsIn(all, budget)) return all;
  const ranked = await search(shelves);
  const eachShelf = shelves.length > 1 ? await Promise.all(shelves.map((shelf) => search([shelf]))) : [ranked];
  // Half of the budget is kept for search results, however long the sections that are always read may be.
  const sections = shelves.flatMap(({ alwaysRead }) => alwaysRead);
  const always = takeWithin(sections, spare - budget / 2);
  const others = ranked.filter((passage) => !always.includes(passage));
  const found = takeWithin(others, Math.max(budget - tokensOf(always), budget / 2)).slice(0, most);
  const chosen = new Set([...eachShelf.flatMap((best) => best.slice(0, least)), ...found, ...always]);
  return [...new Set([...ranked.filter((passage) => chosen.has(passage)), ...chosen])];
}

/**
 * Returns as much of the attachments as fits. Short files tend to state the case, so they are included whole and used
 * to search the long files, which tend to hold its terms. `cut` names the files that were not included whole.
 */
export async function bestOfAttachments(asking: Asking, room: number): Promise<{ passages: Passage[]; cut: string[] }> {
  const { attachments, request } = asking;
  const all = passagesOf(attachments);
  if (fitsIn(all, room)) return { passages: all, cut: [] };

  const shortestFirst = attachments.toSorted((a, b) => a.passages.length - b.passages.length);
  const fitting = new Set(takeWithin(passagesOf(shortestFirst), room * SHORT_FILES_SHARE));
  const short = attachments.filter(({ passages }) => passages.every((passage) => fitting.has(passage)));
  const long = attachments.filter((file) => !short.includes(file));
  const accounts = short.map(({ passages }) => passages);
  // Dates and sums are left out of searches. But a passage that holds one exactly as written is probably the record
  // that is meant.
  const { figures } = splitDatesAndSums(request);
  const records = figures.slice(0, MAX_FIGURES).flatMap((one) => all.find(({ text }) => text.includes(one)) ?? []);
  const found = interleave([await searchFor(asking, long, accounts), records]);
  const isFound = new Set(found);
  const bestOfEach = long.flatMap(({ passages }) => {
    const matches = new Set(passages.filter((passage) => isFound.has(passage)));
    return found.find((passage) => matches.has(passage)) ?? passages.slice(0, 1);
  });
  const openings = interleave(long.map(({ passages }) => passages.slice(0, MAX_FOUND)));
  const passages = takeWithin([...new Set([...accounts.flat(), ...bestOfEach, ...found, ...openings])], room);
  const given = new Set(passages);
  return { passages, cut: long.filter((file) => file.passages.some((one) => !given.has(one))).map(({ name }) => name) };
}

/**
 * Searches with the requests and with the `accounts`, and alternates their results. Each account is the passages of one
 * attachment.
 */
async function searchFor(asking: Asking, searched: Searchable[], accounts: Passage[][]): Promise<Passage[]> {
  const { request, earlierRequests, searchTerms, onProgress } = asking;
  const wordsOf = (text: string) => splitDatesAndSums(text).words;
  // A follow-up such as "And the deadline?" is searched together with the first request, which states the case, and the
  // latest one.
  const conversation = [...new Set([earlierRequests[0], earlierRequests.at(-1), request])].filter(Boolean).join("\n");
  const asked = [...new Set([request, conversation])].map((text) => [
    { text: wordsOf(searchTerms ?? ""), weight: 1 },
    { text: wordsOf(text), weight: REQUEST_WEIGHT },
  ]);
  const told = accounts
    .filter(({ length }) => length)
    .slice(0, MAX_DRIVING_FILES)
    .map((passages) => wordsOf(textOf(passages.slice(0, MAX_DRIVING_PASSAGES))));
  const search = async (queries: Query[]) => {
    const lists = [];
    for (const query of queries) {
      lists.push(await searchPassages(searched, query, { limit: MAX_FOUND, isVaried: true, onProgress }));
    }
    return interleave(lists);
  };
  return interleave([await search(asked), await search(told)]);
}

const textOf = (passages: Passage[]) => passages.map(({ text }) => text).join("\n");

/** Returns the start of a document, which is enough to tell its language. */
export const sampleOf = ({ passages }: Document) => textOf(passages.slice(0, 8));

/** Whether no searched document is in the request's language. Languages that share the Latin alphabet are not told apart. */
function isOtherLanguage(request: string, searched: Document[]): boolean {
  const kindOf = (text: string) => {
    const [latin = 0, han = 0, all = 0] = [/\p{sc=Latin}/gu, /[\p{sc=Han}\p{sc=Kana}]/gu, /\p{L}/gu].map(
      (letter) => text.slice(0, 2000).match(letter)?.length,
    );
    return languageTag(text) ?? (latin * 2 >= all ? "latin" : han * 2 >= all ? "ja" : "other");
  };
  return searched.length > 0 && searched.every((document) => kindOf(sampleOf(document)) !== kindOf(request));
}
