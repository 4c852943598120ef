import { setTimeout as sleep } from "node:timers/promises";
import { type Failure, PlenumError, toFailure } from "../contracts/errors.ts";
import { originOf } from "../team-files/edit-team.ts";
import { isBuiltIn, listTeams, resolveTeam } from "../team-files/find-team.ts";
import { loadTeam } from "../team-files/load-team.ts";
import type { Team } from "../team-files/team.ts";

/**
 * How long a list waits for a slow team. The wait starts once the built-in teams have loaded, which allows for a slow
 * machine.
 */
const SLOW_LOAD_MS = 5000;

export type Listed = { name: string; team: Team } | { name: string; error: Failure };

export interface ServedTeams {
  /** Whether a new folder under ./teams is served. */
  isOpen: boolean;
  names(): string[];
  /** The team as it is now. `name` comes from a caller, and is never taken for a path. */
  find(name: string): Promise<Team>;
  /** Each team, or why it is not there. One that is slow to load has the error `busy` until it has loaded. */
  list(): Promise<Listed[]>;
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

  async function find(name: string): Promise<Team> {
    const team = fixed.get(name);
    // A built-in team gives way to the copy that its first edit makes.
    const isListed = team ? originOf(team) === "built_in" : !chosen;
    const folder = isListed ? listTeams().get(name) : team?.resources.folder;
    if (folder) return loadTeam(folder).catch(withoutExcerpt);
    if (team) return team;
    const known = names().join(", ");
    throw new PlenumError("unknown_team", `Unknown team ${JSON.stringify(name)}. This server has: ${known}.`);
  }

  /** The teams that a list has given up on, for as long as they load. No later list waits for them. */
  const slow = new Set<string>();

  function list(): Promise<Listed[]> {
    const loads = names().map((name) => {
      const loading = find(name).then(
        (team): Listed => ({ name, team }),
        (error) => ({ name, error: toFailure(error) }),
      );
      return { name, loading: loading.finally(() => slow.delete(name)) };
    });
    const folders = listTeams();
    const builtIn = loads.filter(({ name }) => isBuiltIn(name, folders.get(name))).map(({ loading }) => loading);
    const patience = Promise.all(builtIn).then(() => sleep(SLOW_LOAD_MS, null, { ref: false }));
    return Promise.all(
      loads.map(async ({ name, loading }) => {
        const listed = await Promise.race([loading, slow.has(name) ? null : patience]);
        if (listed) return listed;
        slow.add(name);
        const message = `The ${name} team is still loading. If that lasts, look for code in its tools module that waits.`;
        return { name, error: { code: "busy", message } };
      }),
    );
  }

  return { isOpen: !chosen, names, find, list };
}

/** After its first line, a syntax error quotes the file, which may hold a secret. */
function withoutExcerpt(error: unknown): never {
  if (!(error instanceof PlenumError)) throw error;
  throw new PlenumError(error.code, error.message.replace(/:?\n.*/s, "."));
}
