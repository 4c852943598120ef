import { readdirSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { PlenumError } from "../contracts/errors.ts";
import { shortPath } from "../documents/read-text-file.ts";
import { filesIn } from "./files-in.ts";
import { areLibrariesCurrent } from "./open-libraries.ts";
import { readTeamFolder, TEAM_FILE } from "./read-team-folder.ts";
import type { Team } from "./team.ts";

const loaded = new Map<string, { stamp: string; team: Promise<Team> }>();

export const isTeamFolder = (folder: string) =>
  statSync(folder, { throwIfNoEntry: false })?.isDirectory() === true && readdirSync(folder).includes(TEAM_FILE);

/** Gives the same object until one of the team's files changes, so call it for each turn. */
export async function loadTeam(path: string): Promise<Team> {
  const folder = resolve(path);
  if (!isTeamFolder(folder)) {
    throw new PlenumError(
      "unknown_team",
      `${shortPath(folder)} is not a team: a team is a folder with a ${TEAM_FILE}.`,
    );
  }
  const stamp = stampOf(folder);
  const known = loaded.get(folder);
  // A team that failed to load is read again, since the cause may lie outside its folder.
  const cached = known?.stamp === stamp && (await known.team.then(ifDocumentsUnchanged).catch(() => null));
  if (cached) return cached;
  loaded.get(folder)?.team.then(retireServers, () => {});
  const team = readTeamFolder(folder);
  loaded.set(folder, { stamp, team });
  return team;
}

function retireServers({ resources }: Team): void {
  for (const server of resources.mcpServers.values()) server.retire();
}

/** Documents may lie outside the folder. */
const ifDocumentsUnchanged = (team: Team) => (areLibrariesCurrent(team) ? team : null);

function stampOf(folder: string): string {
  const stamps = filesIn(folder).map((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return `${path} ${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
  });
  return stamps.join("\n");
}
