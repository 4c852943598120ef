/** What a reader is told about the specialists' work and their review. */
export const TURN_NOTICES = {
  no_model: () =>
    "No model is set, so this is the evidence alone, with no stances, review or summary. To add one, set OPENAI_BASE_URL and OPENAI_MODEL in the environment or in .env.",
};
