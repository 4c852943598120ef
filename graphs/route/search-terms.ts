import { z } from "zod";
import type { Document } from "../../contracts/document.ts";
import { cost } from "../../documents/search/gather-passages.ts";
import type { Team } from "../../team-files/team.ts";

const EXAMPLES = [
  {
    request: "My boss made me stay until midnight three times in May and paid nothing extra.",
    searchTerms: "overtime, working hours, night work, wages, compensation, unpaid",
  },
  {
    request: "4월 2일에 산 30만 원짜리 청소기가 벌써 안 켜져요.",
    searchTerms: "vacuum cleaner, appliance, defect, warranty, repair, refund",
  },
];

interface Turn {
  team: Team;
  attachments: Document[];
  /** The model's window in tokens. */
  window: number;
}

/** The part of the route's call that writes search terms. Null when every document goes in whole. */
export function searchTermsPart({ team, attachments, window }: Turn) {
  const sizeOf = (documents: Document[]) => cost(documents.flatMap(({ passages }) => passages));
  const shelves = [...team.resources.libraries.values()].flatMap(({ shared, own }) => [shared, ...own]);
  const isLong = shelves.some(({ documents }) => sizeOf(documents) > Math.min(window / 4, 12_000));
  if (!isLong && sizeOf(attachments) <= window * 0.35) return null;
  const instruction = [
    "searchTerms: English words to find the passage that decides the request. No dates or sums.",
    ...EXAMPLES.map(({ request, searchTerms }) => `${request} → ${searchTerms}`),
  ].join("\n");
  return { field: z.string(), instruction, examples: EXAMPLES };
}
