import type { TeamView } from "../../contracts/api.ts";
import type { Label } from "../../contracts/team.ts";
import { type Call, hasCode, readApi, writeApi } from "../api/call-api.ts";
import { queryClient, teamQuery, teamsQuery } from "../api/queries.ts";
import { language, t } from "../i18n/translate.ts";

/** The rule for a title, as attributes of its input. */
export const TITLE_INPUT = { required: true, maxLength: 120, autoComplete: "off" };

/** The edit that gives a team or a role this title. One that has a title for each language keeps the others. */
export const retitled = ({ title }: { title?: Label }, text: string) => ({
  title: typeof title === "object" ? { ...title, [language()]: text } : text,
});

/** The rule for the name that files, addresses and programs use, which the console calls an ID. */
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
