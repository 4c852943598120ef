type Quote = { quote: string; mayBeTranslation: boolean };
type Stated = { stated: string };
type Computed = Stated & { workings: string; result: number };

const translation = ({ mayBeTranslation }: Quote) =>
  mayBeTranslation ? " It may be a translation, which code cannot check." : "";
const notFound = ({ stated }: Stated) =>
  `${stated} is not in the evidence or the request, and does not follow from the figures beside it.`;
const miscalculated = ({ stated, workings, result }: Computed) =>
  `${workings} comes to ${result.toLocaleString("en-US")}, not ${stated}.`;
const fromTool = ({ stated, tool, argument }: Stated & { tool: string; argument: string }) =>
  `${stated} comes from the ${tool} tool, which was given an unsupported amount (${argument}).`;

/** What the checks say about a text. */
export const FLAG_NOTICES = {
  unknown_citation: ({ id }: { id: string }) => `It cites ${id}, but there is no such item of evidence.`,
  "quote_not_found.anywhere": (params: Quote) =>
    `The quote “${params.quote}” is not in the evidence or the request.${translation(params)}`,
  "quote_not_found.in_cited": (params: Quote & { sources: string[] }) =>
    `The quote “${params.quote}” is not in the source cited for it (${params.sources.join(" or ")}).${translation(params)}`,
  "quote_not_found.misplaced": ({ quote, sources }: { quote: string; sources: string[] }) =>
    `The quote “${quote}” is from ${sources.join(" or ")}, not from the source cited for it.`,
  "unsupported_amount.not_found": notFound,
  "unsupported_amount.miscalculated": miscalculated,
  "unsupported_amount.other_currency": ({ stated, found }: Stated & { found: string }) =>
    `${stated} is in another currency than its source, which gives ${found}.`,
  "unsupported_amount.argument": ({ stated, tool, key }: Stated & { tool: string; key: string }) =>
    `The ${tool} tool was given ${stated}${key && ` as ${key}`}, which is not in the evidence or the request.`,
  "unsupported_amount.from_tool": fromTool,
  "unsupported_number.not_found": notFound,
  "unsupported_number.miscalculated": miscalculated,
  unexplained_change: () => "The stance changed, and the new version cites no evidence.",
  truncated: () => "The text reached its length limit and is cut off.",
};
