import { existsSync } from "node:fs";
import { listTeams } from "../team-files/find-team.ts";
import { loadTeam } from "../team-files/load-team.ts";
import type { Team } from "../team-files/team.ts";
import type { Context } from "./cases.ts";
import { infoOf } from "./store/case-rows.ts";
import type { CaseRow } from "./store/database.ts";

/**
 * Returns the folder to store with a case. It is null if the team's name is enough to find it, so that an edited copy
 * of a built-in team takes over its cases.
 */
export function folderToRemember(asked: string, { name, resources: { folder } }: Team): string | null {
  return folder && (asked !== name || listTeams().get(name) !== folder) ? folder : null;
}

/** The team as it is now. A remembered folder wins over another team of the same name, for as long as it exists. */
export async function teamOfCase({ teams }: Context, row: CaseRow): Promise<Team> {
  const named = teams(infoOf(row).team);
  if (!row.folder || !existsSync(row.folder)) return named;
  const team = await named.catch(() => null);
  return team?.resources.folder === row.folder ? team : loadTeam(row.folder);
}
