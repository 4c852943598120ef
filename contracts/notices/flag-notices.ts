/** What the checks say about a text. */
export const FLAG_NOTICES = {
  truncated: () => "The text reached its length limit and is cut off.",
};
