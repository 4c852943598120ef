type Changes = Record<"removed" | "changed" | "added", string[]>;

/** What a reader is told about a stored turn that was stopped and then went on. */
export const CASE_NOTICES = {
  documents_changed(changes: Changes) {
    const lists = Object.entries(changes).flatMap(([how, files]) =>
      files.length ? `${how}: ${files.join(", ")}` : [],
    );
    return `The team's files changed before this turn ended (${lists.join("; ")}). Work that was already finished used the old files, and the rest used the new ones.`;
  },
};
