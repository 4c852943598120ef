import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { findTitled, nameAndTitle } from "../contracts/labels.ts";
import { type Label, TeamSettings } from "../contracts/team.ts";
import { dataDir } from "../documents/data-dir.ts";
import { decodeText } from "../documents/decode-text.ts";
import { PACKAGE_ROOT } from "../documents/package-root.ts";
import { shortPath } from "../documents/read-text-file.ts";
import { loadTeam, TEAM_FILE_LIKE } from "./load-team.ts";
import { parseYaml } from "./parse-yaml.ts";
import { isSpecialistFile, TEAM_FILE } from "./read-team-folder.ts";
import type { Team } from "./team.ts";

export const BUILT_IN_TEAMS = join(PACKAGE_ROOT, "teams");

/** These are listed by name, because in a clone of Plenum they share ./teams with the user's own teams. */
export const BUILT_IN_NAMES = ["claims", "emoji", "travel"];

export const isBuiltIn = (name: string, folder?: string) =>
  BUILT_IN_NAMES.includes(name) && folder === join(BUILT_IN_TEAMS, name);

/**
 * The folder for edited copies of built-in teams. In a clone of Plenum it cannot be ./teams, which holds the originals.
 */
const copiesFolder = () => (resolve("teams") === BUILT_IN_TEAMS ? join(dataDir(), "teams") : resolve("teams"));

/** Where the editor makes the team of this name. */
export const ownFolder = (name: string) =>
  BUILT_IN_NAMES.includes(name) ? join(copiesFolder(), name) : resolve("teams", name);

/**
 * Returns each team's folder by name, including teams that do not load. A user's team wins over a built-in team of the
 * same name.
 */
export function listTeams(): Map<string, string> {
  const parents = [...new Set([BUILT_IN_TEAMS, resolve("teams"), copiesFolder()])];
  const entries = parents.flatMap((parent) => namesIn(parent).map((name) => [name, join(parent, name)] as const));
  return new Map(entries.filter(([name, folder]) => !name.startsWith(".") && isMeantAsTeam(folder)));
}

function namesIn(parent: string): string[] {
  try {
    return statSync(parent, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(parent) : [];
  } catch (error) {
    throw new PlenumError(
      "bad_settings",
      `${shortPath(parent)} cannot be read (${messageOf(error)}). Check its permissions.`,
    );
  }
}

/**
 * A folder of shared code or documents is not a team. A folder that cannot be read counts as one, so that loading it
 * reports why.
 */
function isMeantAsTeam(folder: string): boolean {
  const hasFrontMatter = (path: string) =>
    statSync(path).isFile() && /^\s*---\s.*\bdescription:/s.test(readFileSync(path, "utf8"));
  try {
    if (!statSync(folder).isDirectory()) return false;
    const files = readdirSync(folder);
    if (files.some((file) => TEAM_FILE_LIKE.test(file))) return true;
    return files.some((file) => isSpecialistFile(file) && hasFrontMatter(join(folder, file)));
  } catch {
    return true;
  }
}

/**
 * Lists the teams with their titles. It reads only each `team.yaml`, so no team's code runs. A broken team gets no
 * title.
 */
export function listTitles(): { name: string; folder: string; title?: Label }[] {
  return [...listTeams()].map(([name, folder]) => {
    try {
      const path = join(folder, TEAM_FILE);
      const settings = parseYaml(decodeText(path, readFileSync(path)), "bad_team", path);
      return { name, folder, ...TeamSettings.pick({ title: true }).parse(settings) };
    } catch {
      return { name, folder };
    }
  });
}

/** Finds a team's folder by the team's name, by its path, or by its title in any language. */
export function findFolder(given: string): string | undefined {
  const path = listTeams().get(given) ?? [given, given && join("teams", given)].find(existsSync);
  return path ?? findTitled(listTitles(), given)?.folder;
}

export async function findTeam(nameOrPath: string): Promise<Team> {
  const folder = findFolder(nameOrPath);
  if (folder) return loadTeam(folder);
  const names = listTitles().map(nameAndTitle).join(", ");
  throw new PlenumError(
    "unknown_team",
    `Unknown team "${nameOrPath}". Use one of ${names}, or the path of a team's folder.`,
  );
}

/**
 * Finds the team of a stored case. The name is never taken for a path, or an imported case could choose which code
 * runs.
 */
export async function findListedTeam(name: string): Promise<Team> {
  const folder = listTeams().get(name);
  if (folder) return loadTeam(folder);
  throw new PlenumError(
    "unknown_team",
    `This case's team, ${JSON.stringify(name)}, is neither built in nor in ./teams. Put its folder there, or go on with the case in the program that defines the team.`,
  );
}

export const resolveTeam = async (team: Team | string): Promise<Team> =>
  typeof team === "string" ? findTeam(team) : team;
