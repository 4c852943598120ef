import type { TeamView } from "../../contracts/api.ts";
import type { Label } from "../../contracts/team.ts";
import { type Call, hasCode, readApi, writeApi } from "../api/call-api.ts";
import { queryClient, teamQuery, teamsQuery } from "../api/queries.ts";
import { language, t } from "../i18n/translate.ts";

/** The rule for a title, as attributes of its input. */
export const TITLE_INPUT = { required: true, maxLength: 120, autoComplete: "off" };

/**
 * Returns the edit that gives a team or a specialist this title. If it has titles in several languages, the others are
 * kept.
 */
export const retitled = ({ title }: { title?: Label }, text: string) => ({
  title: typeof title === "object" ? { ...title, [language()]: text } : text,
});

/** The input attributes for a name, which files, addresses and programs use. The console calls it an ID. */
export const nameInput = () => ({
  required: true,
  pattern: "[A-Za-z0-9][A-Za-z0-9_\\-]{0,47}",
  title: t("Up to 48 letters, digits, _ or -, with no spaces."),
  autoComplete: "off",
  autoCapitalize: "none",
  spellCheck: false,
});

export const roleIn = ({ specialists }: TeamView, name: string) => specialists.find((role) => role.name === name);

/** Puts the team from a reply into the cache, so that every page shows it. */
export function showTeam(team: TeamView): TeamView {
  queryClient.setQueryData(teamQuery(team.name).queryKey, team);
  // The team is also fetched again, since a slow reply may be older than what the page had.
  void queryClient.invalidateQueries(teamsQuery);
  return team;
}

interface Edit extends Call {
  /** The path after `api/teams/<name>`. */
  path: string[];
  /** The part of the team that the edit would overwrite. Changes to any other part do not stand in its way. */
  overwrites?(team: TeamView): unknown;
}

/**
 * Edits a team, starting from the version that the person has `seen`. The page shows the latest version afterwards,
 * even if the edit is refused.
 */
export async function editTeam(key: string, seen: TeamView, edit: Edit): Promise<TeamView> {
  const { path, overwrites, ...call } = edit;
  try {
    return showTeam(await writeApi(key, ["teams", seen.name, ...path], { ...call, query: { version: seen.version } }));
  } catch (error) {
    if (hasCode(error, "unknown_team") || hasCode(error, "not_found")) void queryClient.invalidateQueries(teamsQuery);
    if (!hasCode(error, "conflict")) throw error;
    const now = showTeam(await readApi(["teams", seen.name]));
    // A name that is taken is a conflict too, but leaves the version as it was.
    if (now.version === seen.version) throw error;
    if (JSON.stringify(overwrites?.(now)) !== JSON.stringify(overwrites?.(seen))) throw error;
    return editTeam(key, now, edit);
  }
}
