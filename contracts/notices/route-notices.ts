/** What a reader is told about how the request was read and routed. */
export const ROUTE_NOTICES = {
  route_by_search: () => "The model gave no valid route, so a keyword search chose the specialists.",
  "facts_by_code.invalid_reply": () =>
    "The model's reading of the request was not valid, so only the facts that are beyond doubt were read. Check them.",
  "facts_by_code.follow_up": ({ names }: { names: string[] }) =>
    `Without a model, a follow-up is read only for plain names and numbers. These facts stand as they were: ${names.join(", ")}.`,
  facts_from_part: ({ files }: { files: string[] }) =>
    `Facts were read from only the start of ${files.join(", ")}. Check that none is missing.`,
  fact_changed: ({ name, before, after, quote }: { name: string; before: string; after: string; quote: string }) =>
    `The fact ${name} was given as ${before}. It is now ${after}, because the request says "${quote}".`,
};
