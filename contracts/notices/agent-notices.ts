/** What a reader is told about specialists that run on another server. */
export const AGENT_NOTICES = {
  "no_model.remote": ({ agent }: { agent: string }) =>
    `The server of ${agent} has no model set, so its opinion is its evidence alone.`,
  "unread_pages.from_agent": ({ agent, file, error }: { agent: string; file: string; error: string }) =>
    `${agent} sent ${file}, which was not read. ${error}`,
  "unread_pages.agent_link": ({ agent, file }: { agent: string; file: string }) =>
    `${agent} sent only a link to ${file}, which was not read: Plenum fetches no links.`,
  "dropped_evidence.from_agent": ({ agent, files }: { agent: string; files: string[] }) =>
    `Only part of what ${agent} sent became evidence, as the whole is too long: ${files.join(", ")}.`,
  "dropped_evidence.long_files": ({ agent, files }: { agent: string; files: string[] }) =>
    `${agent} was sent only the best passages of ${files.join(", ")}: the whole is too long.`,
};
