import { resolve } from "node:path";
import type { NewTeam } from "../contracts/api.ts";
import { PlenumError } from "../contracts/errors.ts";
import { hashOf } from "../documents/search/index-cache.ts";
import { type Changes, changeFolder, createFolder, readSources, type Sources, staleEdit } from "./edit-folder.ts";
import { addSpecialist, type Basis, changeSettings } from "./edit-settings.ts";
import { BUILT_IN_TEAMS, listTeams } from "./find-team.ts";
import { loadTeam } from "./load-team.ts";
import { snapshotOf, type Team } from "./team.ts";

export type Edit = (basis: Basis) => Changes | Promise<Changes>;

const ownFolder = (name: string) => resolve("teams", name);

export function originOf({ name, resources: { folder } }: Team): "built_in" | "folder" | "code" {
  if (!folder) return "code";
  return folder === resolve(BUILT_IN_TEAMS, name) && folder !== ownFolder(name) ? "built_in" : "folder";
}

const versionFrom = (team: Team, sources: Sources) =>
  hashOf(JSON.stringify([snapshotOf(team), [...sources.values()].map(hashOf)])).slice(0, 16);

export async function versionOf(team: Team): Promise<string> {
  const { folder } = team.resources;
  return versionFrom(team, folder ? await readSources(folder) : new Map());
}

async function basisOf(team: Team): Promise<Basis> {
  const { folder } = team.resources;
  if (!folder) throw new PlenumError("forbidden", `The team "${team.name}" is defined in code. Change it there.`);
  return { team, folder, sources: await readSources(folder) };
}

/** Makes the whole edit or none of it, and gives the new team. A built-in team is first copied to ./teams. */
export async function editTeam(team: Team, version: string, edit: Edit): Promise<Team> {
  const basis = await basisOf(team);
  if (versionFrom(team, basis.sources) !== version) throw staleEdit();
  const changes = await edit(basis);
  const folder = originOf(team) === "built_in" ? ownFolder(team.name) : basis.folder;
  if (folder === basis.folder) await changeFolder(folder, basis.sources, changes);
  else await createFolder(folder, basis.folder, basis.sources, changes);
  return loadTeam(folder);
}

/** Makes a team under ./teams, from nothing or as a copy of `original`. */
export async function createTeam({ name, specialists = [], ...settings }: Omit<NewTeam, "copyOf">, original?: Team) {
  if ([...listTeams().keys()].some((taken) => taken.toLowerCase() === name.toLowerCase())) {
    throw new PlenumError("conflict", `A team named "${name}" already exists. Choose another name.`);
  }
  const basis = original && (await basisOf(original));
  const sources = basis?.sources ?? new Map();
  const { texts } = changeSettings(basis ?? { sources }, settings);
  for (const specialist of specialists) {
    const taken = [...sources.keys(), ...texts.keys()];
    for (const [file, text] of addSpecialist(taken, specialist).texts) texts.set(file, text);
  }
  await createFolder(ownFolder(name), basis?.folder ?? null, sources, { texts });
  return loadTeam(ownFolder(name));
}
