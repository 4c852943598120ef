import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { PlenumError } from "../contracts/errors.ts";
import { PACKAGE_ROOT } from "../documents/package-root.ts";
import { isTeamFolder, loadTeam } from "./load-team.ts";
import type { Team } from "./team.ts";

export const BUILT_IN_TEAMS = join(PACKAGE_ROOT, "teams");

/** Each team's folder by name: the built-in ones and those under `./teams`, which win. */
export function listTeams(): Map<string, string> {
  const parents = [BUILT_IN_TEAMS, resolve("teams")].filter(existsSync);
  const entries = parents.flatMap((parent) => readdirSync(parent).map((name) => [name, join(parent, name)] as const));
  return new Map(entries.filter(([name, folder]) => !name.startsWith(".") && isTeamFolder(folder)));
}

/** Takes a name from `listTeams`, or the path of a folder. */
export async function findTeam(nameOrPath: string): Promise<Team> {
  const teams = listTeams();
  const folder = teams.get(nameOrPath) ?? [nameOrPath, nameOrPath && join("teams", nameOrPath)].find(existsSync);
  if (folder) return loadTeam(folder);
  const names = [...teams.keys()].join(", ");
  throw new PlenumError(
    "unknown_team",
    `Unknown team "${nameOrPath}". Use one of ${names}, or the path of a team's folder.`,
  );
}

export const resolveTeam = async (team: Team | string): Promise<Team> =>
  typeof team === "string" ? findTeam(team) : team;
