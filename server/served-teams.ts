import { PlenumError } from "../contracts/errors.ts";
import { originOf } from "../team-files/edit-team.ts";
import { listTeams, resolveTeam } from "../team-files/find-team.ts";
import { loadTeam } from "../team-files/load-team.ts";
import type { Team } from "../team-files/team.ts";

export interface ServedTeams {
  /** Whether a new folder under ./teams is served. */
  isOpen: boolean;
  names(): string[];
  /** The team as it is now. `name` comes from a caller, and is never taken for a path. */
  find(name: string): Promise<Team>;
}

/**
 * `chosen` holds teams, and names or paths as `--team` takes them; each must load now. Default: the built-in teams and
 * ./teams/*, of which one may be broken without harm to the others.
 */
export async function serveTeams(chosen?: (Team | string)[]): Promise<ServedTeams> {
  const fixed = new Map<string, Team>();
  for (const source of new Set(chosen)) {
    const team = await resolveTeam(source);
    if (fixed.has(team.name)) throw new PlenumError("bad_settings", `Two teams are named "${team.name}". Serve one.`);
    fixed.set(team.name, team);
  }
  const names = () => [...(chosen ? fixed : listTeams()).keys()];
  return {
    isOpen: !chosen,
    names,
    async find(name) {
      const team = fixed.get(name);
      // A built-in team gives way to the copy that its first edit makes.
      const isListed = team ? originOf(team) === "built_in" : !chosen;
      const folder = isListed ? listTeams().get(name) : team?.resources.folder;
      if (folder) return loadTeam(folder).catch(withoutExcerpt);
      if (team) return team;
      const known = names().join(", ");
      throw new PlenumError("unknown_team", `Unknown team ${JSON.stringify(name)}. This server has: ${known}.`);
    },
  };
}

/** After its first line, a syntax error quotes the file, which may hold a secret. */
function withoutExcerpt(error: unknown): never {
  if (!(error instanceof PlenumError)) throw error;
  throw new PlenumError(error.code, error.message.replace(/:?\n.*/s, "."));
}
