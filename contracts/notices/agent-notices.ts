/** What a reader is told about specialists that run on another server. */
export const AGENT_NOTICES = {
  "no_model.remote": ({ agent }: { agent: string }) =>
    `The server of ${agent} has no model set, so its opinion is its evidence alone.`,
  "dropped_evidence.long_files": ({ agent, files }: { agent: string; files: string[] }) =>
    `${agent} was sent only the best passages of ${files.join(", ")}: the whole is too long.`,
};
