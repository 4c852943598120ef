import type { Document, Passage } from "../../contracts/document.ts";
import type { FactValues } from "../../contracts/facts.ts";
import { notice } from "../../contracts/notices/notice.ts";
import type { Notice } from "../../contracts/opinion.ts";
import { unreadPages } from "../unread-pages.ts";
import { byFile, cost, gatherPassages, rankAttachments, searchLibrary, takeWithin } from "./gather-passages.ts";
import type { Library, Shelf } from "./library.ts";

export interface Gathering {
  library: Library | undefined;
  attachments: Document[];
  request: string;
  /** Oldest first. */
  earlierRequests: string[];
  searchTerms?: string;
  facts?: FactValues;
  /** The model's window in tokens, or null with no model. */
  window: number | null;
  /** The most tokens for all three lists. Only `own` gives way to it, so that the others stay the same for everyone. */
  room?: number;
}

export interface FirstEvidence {
  /** This and `attached` are the same for every specialist of a turn that has the same window. */
  shared: Passage[];
  attached: Passage[];
  own: Passage[];
  /** They name no specialist, so the reader can be told once for the whole team. */
  notices: Notice[];
  /** Whether `search_documents` could find a passage that is in none of the lists. */
  hasMore: boolean;
}

/** The passages that a specialist has before its first call. What goes in whole is in its own order, the rest best first. */
export async function firstEvidence(gathering: Gathering): Promise<FirstEvidence> {
  const { library, attachments, request, earlierRequests, searchTerms, facts = {}, window } = gathering;
  const barred = Object.entries(library?.leaveOut ?? {}).flatMap(([fact, names]) =>
    facts[fact] === true ? names : [],
  );
  const kept = (shelf?: Shelf) => (shelf?.documents ?? []).filter(({ name }) => !barred.includes(name));
  const passagesOf = (documents: Document[]) => documents.flatMap(({ passages }) => passages);
  const conversation = [...new Set([earlierRequests[0], earlierRequests.at(-1), request])].filter(Boolean).join("\n");
  const queries = [...new Set([searchTerms || request, request, conversation])];
  const attachmentRoom = (window ?? 10_000) * 0.35;
  const ranked = rankAttachments(attachments, queries, attachmentRoom);
  const all = passagesOf(attachments);
  const attached = cost(all) <= attachmentRoom ? all : takeWithin(ranked, attachmentRoom);
  const read = (shelf: Shelf | undefined, budget: number, least: number) => {
    const passages = passagesOf(kept(shelf));
    if (!shelf || (window && cost(passages) <= budget)) return passages;
    const found = searchLibrary(shelf, queries, byFile(ranked, attachments)).filter((one) => passages.includes(one));
    const best = found.slice(0, Math.max(least, takeWithin(found, budget).length));
    return [...new Set([...best, ...passages.filter((one) => library?.alwaysRead.has(one))])];
  };
  const budget = Math.min((window ?? 8192) / 4, 12_000);
  const shared = read(library?.shared, budget, 1);
  const own = takeWithin(
    (library?.own ?? []).flatMap((shelf) => read(shelf, budget - cost(shared), 2)),
    (gathering.room ?? Number.POSITIVE_INFINITY) - cost([...shared, ...attached]),
  );
  const given = new Set([...shared, ...attached, ...own]);
  const isCut = ({ passages }: Document) => passages.some((one) => !given.has(one));
  const files = attachments.filter(isCut).map(({ name }) => name);
  const documents = [...attachments, ...kept(library)];
  const notices = documents.flatMap(unreadPages);
  if (files.length) notices.push(notice("dropped_evidence.attachments", { files }));
  return { shared, attached, own, notices, hasMore: documents.some(isCut) };
}

/** As much of the attachments as fits. `cut` names the files that are not whole. */
export async function bestOfAttachments(asking: Omit<Gathering, "library" | "window">, room: number) {
  const { attached, leftOut } = gatherPassages({ ...asking, library: undefined, room });
  return { passages: attached, cut: leftOut };
}
