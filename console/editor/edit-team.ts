import type { TeamView } from "../../contracts/api.ts";
import { type Call, hasCode, readApi, writeApi } from "../api/call-api.ts";
import { queryClient, teamQuery, teamsQuery } from "../api/queries.ts";
import { t } from "../i18n/translate.ts";

/** The rule for a team's or a role's name, as attributes of its input. */
export const nameInput = () => ({
  required: true,
  pattern: "[A-Za-z0-9][A-Za-z0-9_\\-]{0,47}",
  title: t("Up to 48 letters, digits, _ or -, with no spaces."),
  autoComplete: "off",
  autoCapitalize: "none",
  spellCheck: false,
});

export const roleIn = ({ specialists }: TeamView, name: string) => specialists.find((role) => role.name === name);

/** Makes every page show the team as a reply gave it. */
export function showTeam(team: TeamView): TeamView {
  queryClient.setQueryData(teamQuery(team.name).queryKey, team);
  // A slow reply may be older than what the page had.
  void queryClient.invalidateQueries(teamsQuery);
  return team;
}

interface Edit extends Call {
  /** Under `api/teams/<name>`. */
  path: string[];
  /** The part of the team that the edit would overwrite. Changes to any other part do not stand in its way. */
  overwrites?(team: TeamView): unknown;
}

/** Edits the team that the person has `seen`, and shows it as it is afterwards: also when the edit is refused. */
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
