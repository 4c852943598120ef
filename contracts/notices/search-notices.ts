/** What a reader is told about the search in documents. */
export const SEARCH_NOTICES = {
  "dropped_evidence.attachments": ({ files }: { files: string[] }) =>
    `Only the best passages of ${files.join(", ")} were read: the whole did not fit.`,
};
