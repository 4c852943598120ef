import { dirname, join } from "node:path";
import PQueue from "p-queue";
import type { NewTeam } from "../contracts/api.ts";
import { PlenumError } from "../contracts/errors.ts";
import { titleOf } from "../contracts/labels.ts";
import { type Changes, changeFolder, createFolder, FolderChanged, moveFolder, readSources } from "./edit-folder.ts";
import { addSpecialist, type Basis, changeSettings, changesNothing } from "./edit-settings.ts";
import { isBuiltIn, listTeams, ownFolder } from "./find-team.ts";
import { forgetTeam, loadTeam } from "./load-team.ts";
import { nameFor } from "./name-for.ts";
import type { Team } from "./team.ts";
import { allParts, type Parts, requireVersion } from "./team-version.ts";

export type Edit = (basis: Basis) => Changes | Promise<Changes>;

/** Loads the team as it is at the moment of the call. */
type FindTeam = () => Promise<Team>;

/** Updates whatever refers to a team, such as its cases, after the team has moved. */
type Follow = (from: { name: string; folder: string }, to: { name: string; folder: string | null }) => Promise<void>;

/** Deleted teams are moved to this folder, beside the other teams. Their cases go on using the files there. */
const DELETED = ".deleted";
/**
 * An edit is tried this many times, since another replica or a text editor may change the files between reading and
 * writing.
 */
const TRIES = 4;

const queues = new Map<string, PQueue>();

/** This process changes a team one edit at a time. */
function queued<Result>({ name }: Team, change: () => Promise<Result>): Promise<Result> {
  const queue = queues.get(name) ?? new PQueue({ concurrency: 1 });
  queues.set(name, queue);
  return queue.add(change);
}

export function originOf({ name, resources: { folder } }: Team): "built_in" | "folder" | "code" {
  if (!folder) return "code";
  return isBuiltIn(name, folder) ? "built_in" : "folder";
}

/** The folder that the team's edits go to. */
export const savedIn = (team: Team) => (originOf(team) === "built_in" ? ownFolder(team.name) : team.resources.folder);

function folderOf({ name, resources: { folder } }: Team): string {
  if (folder) return folder;
  throw new PlenumError("forbidden", `The team "${name}" is defined in code. Change it there.`);
}

/**
 * Makes the whole edit or none of it, and returns the new team. A built-in team is copied first. `replaces` names the
 * parts that must not have changed since its `version`. An edit that only adds something can leave it out.
 */
export async function editTeam(find: FindTeam, edit: Edit, replaces?: Parts & { version: string }): Promise<Team> {
  async function attempt(triesLeft: number): Promise<Team> {
    const folder = folderOf(await find());
    // The files are read before the team is loaded, so that any change in between makes the write fail and try again.
    const sources = await readSources(folder);
    const team = await find();
    const changes = await edit({ team, folder, sources });
    // This happens when a save is sent again because its reply was lost.
    if (changesNothing({ team, folder, sources }, changes)) return team;
    if (replaces) await requireVersion(team, replaces.version, replaces);
    const target = savedIn(team) ?? folder;
    try {
      await (target === folder
        ? changeFolder(folder, sources, changes)
        : createFolder(target, folder, sources, changes));
    } catch (error) {
      if (error instanceof FolderChanged && triesLeft > 1) return attempt(triesLeft - 1);
      throw error;
    }
    return loadTeam(target);
  }
  return queued(await find(), () => attempt(TRIES));
}

/** Makes a team under ./teams, from nothing or as a copy of `original`. */
export async function createTeam(given: Omit<NewTeam, "copyOf">, original?: Team) {
  // A copy does not take its original's title, or nobody could tell the two apart.
  const { name: _, specialists = [], title = null, ...settings } = given;
  const name = nameFor("team", given);
  requireFreeName(name, given.name ?? titleOf({ name, title: title ?? undefined }));
  const folder = original ? folderOf(original) : null;
  const sources = folder ? await readSources(folder) : new Map();
  const { texts } = changeSettings({ team: original, sources }, { title, ...settings });
  for (const specialist of specialists) {
    const taken = [...sources.keys(), ...texts.keys()];
    for (const [file, text] of addSpecialist(taken, specialist).texts) texts.set(file, text);
  }
  await createFolder(ownFolder(name), folder, sources, { texts });
  return loadTeam(ownFolder(name));
}

function requireFreeName(name: string, shown = name): void {
  if ([...listTeams().keys()].some((taken) => taken.toLowerCase() === name.toLowerCase())) {
    throw new PlenumError("conflict", `A team named "${shown}" already exists. Choose another name.`);
  }
}

export async function renameTeam(find: FindTeam, version: string, name: string, follow: Follow): Promise<Team> {
  const team = await find();
  if (name === team.name) return team;
  requireFreeName(name);
  const target = join(dirname(folderOf(team)), name);
  await moveTeam(find, version, target, (from) => follow(from, { name, folder: null }));
  return loadTeam(target);
}

/** Erases nothing: the folder moves to `.deleted/<time>/<name>` beside the teams. */
export async function deleteTeam(find: FindTeam, version: string, follow: Follow): Promise<void> {
  const team = await find();
  const folder = join(dirname(folderOf(team)), DELETED, new Date().toISOString().replaceAll(":", "-"), team.name);
  await moveTeam(find, version, folder, (from) => follow(from, { name: team.name, folder }));
}

async function moveTeam(
  find: FindTeam,
  version: string,
  target: string,
  follow: (from: Parameters<Follow>[0]) => Promise<void>,
) {
  await queued(await find(), async () => {
    const team = await find();
    if (originOf(team) === "built_in") {
      throw new PlenumError(
        "forbidden",
        `"${team.name}" is a built-in team, so it cannot be renamed or deleted. Make a copy under another name.`,
      );
    }
    await requireVersion(team, version, allParts(team));
    const folder = folderOf(team);
    await moveFolder(folder, target, () => follow({ name: team.name, folder }));
    forgetTeam(folder);
  });
}
