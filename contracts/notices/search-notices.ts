/** What a reader is told about the search in documents. */
export const SEARCH_NOTICES = {
  "dropped_evidence.attachments": ({ files }: { files: string[] }) =>
    `Only the best passages of ${files.join(", ")} were read: the whole did not fit.`,
  other_language: () =>
    "The request is in another language than the documents, and no model translated it, so the search may have missed what matters. Ask in the documents' language, or set a model.",
};
