import type { Document, Passage } from "../../contracts/document.ts";
import { indexPassages, type PassageIndex, rankPassages } from "./passage-index.ts";

/** Every specialist of a run is given the same array, so they share one index. */
const indexes = new WeakMap<Document[], PassageIndex>();

export function searchAttachments(attachments: Document[], query: string, limit: number): Passage[] {
  const passages = attachments.flatMap((document) => document.passages);
  let index = indexes.get(attachments);
  if (index?.documentCount !== passages.length) {
    index = indexPassages(passages);
    indexes.set(attachments, index);
  }
  return rankPassages(index, passages, query, limit);
}
