import type { ToolTask } from "plenum-agents";

export interface CaseText {
  source: string;
  text: string;
  /** Written on the day of the turn, so that "yesterday" in it is a known day. */
  current: boolean;
}

/** Some 300 pages. */
const MAX_PASSAGES = 1000;

/** All that the case says. The latest request leads, and short files, which tend to state the claim, precede long ones. */
export const caseTexts = ({ request, earlierRequests, attachments }: ToolTask): CaseText[] => [
  { source: "the request", text: request, current: true },
  ...earlierRequests.toReversed().map((text) => ({ source: "an earlier request", text, current: false })),
  ...attachments
    .toSorted((a, b) => a.passages.length - b.passages.length)
    .flatMap(({ passages }) => passages.map((passage) => ({ ...passage, current: false })))
    .slice(0, MAX_PASSAGES),
];
