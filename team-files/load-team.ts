import { readdirSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { shortPath } from "../documents/read-text-file.ts";
import { areLibrariesCurrent } from "./open-libraries.ts";
import { filesIn, isSpecialistFile, readTeamFolder, TEAM_FILE } from "./read-team-folder.ts";
import type { Team } from "./team.ts";

const loaded = new Map<string, { stamp: string; team: Promise<Team> }>();

/** What people call `team.yaml` by mistake, such as `team.yml`, `Team.yaml` or `team.yaml.txt`. */
export const TEAM_FILE_LIKE = /^teams?\.ya?ml(\.txt)?$/i;

/**
 * Loads a team's folder. It returns the same object until one of the team's files changes, so call it for every turn.
 */
export async function loadTeam(path: string): Promise<Team> {
  const folder = resolve(path);
  const stamp = inspect(folder);
  const known = loaded.get(folder);
  // A team that failed to load is read again, since the cause may lie outside its folder.
  const cached = known?.stamp === stamp && (await known.team.then(ifDocumentsUnchanged).catch(() => null));
  if (cached) return cached;
  forgetTeam(folder);
  const team = readTeamFolder(folder);
  loaded.set(folder, { stamp, team });
  return team;
}

/** Removes a team from the cache. Its MCP servers stop once they are idle. */
export function forgetTeam(folder: string): void {
  const retireServers = ({ resources }: Team) => {
    for (const server of resources.mcpServers.values()) server.retire();
  };
  loaded.get(folder)?.team.then(retireServers, () => {});
  loaded.delete(folder);
}

/** Documents are checked separately, since they may lie outside the team's folder. */
const ifDocumentsUnchanged = (team: Team) => (areLibrariesCurrent(team) ? team : null);

/** Checks that the folder holds a team, and returns a stamp that changes whenever one of its files does. */
function inspect(folder: string): string {
  try {
    requireTeamFile(folder);
    const stamps = filesIn(folder).map((path) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      return `${path} ${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
    });
    return stamps.join("\n");
  } catch (error) {
    if (error instanceof PlenumError) throw error;
    const message = `${shortPath(folder)} cannot be read (${messageOf(error)}). Check its permissions and links.`;
    throw new PlenumError("bad_team", message, { cause: error });
  }
}

function requireTeamFile(folder: string): void {
  const files = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
  if (files.includes(TEAM_FILE)) return;
  const where = shortPath(folder);
  const misnamed = files.find((file) => TEAM_FILE_LIKE.test(file));
  if (misnamed) throw new PlenumError("bad_team", `${where} has no ${TEAM_FILE}. Rename ${misnamed} to ${TEAM_FILE}.`);
  if (files.some(isSpecialistFile)) {
    throw new PlenumError("bad_team", `${where} has no ${TEAM_FILE}. Add one that holds at least "description: …".`);
  }
  throw new PlenumError("unknown_team", `${where} is not a team: a team is a folder with a ${TEAM_FILE}.`);
}
