import { isDeepStrictEqual } from "node:util";
import type { NewSpecialist, SettingsEdit, SpecialistEdit } from "../contracts/api.ts";
import { PlenumError } from "../contracts/errors.ts";
import { titleOf } from "../contracts/labels.ts";
import { type Specialist, SpecialistFile, TeamSettings } from "../contracts/team.ts";
import { decodeText } from "../documents/decode-text.ts";
import type { Changes, Sources } from "./edit-folder.ts";
import { editYaml, type YamlChanges } from "./edit-yaml.ts";
import { nameFor } from "./name-for.ts";
import { FRONT_MATTER, isSpecialistFile, specialistIn, TEAM_FILE } from "./read-team-folder.ts";
import type { Team } from "./team.ts";

/** A team, and the files that it was read from. */
export interface Basis {
  team: Team;
  folder: string;
  sources: Sources;
}

export const textOf = (sources: Sources, file: string) => decodeText(file, sources.get(file) ?? new Uint8Array());

/** A form sends every field. Only those that differ from the current or default value are written to the file. */
function differences(changes: YamlChanges, current: object): YamlChanges {
  const changed = Object.fromEntries(
    Object.entries(changes).filter(([key, value]) => !isDeepStrictEqual(value, Reflect.get(current, key))),
  );
  // The translations of the old description are removed, or they would be shown in place of the new one.
  return changed.description ? { ...changed, descriptions: null } : changed;
}

export function specialistOf(team: Team, name: string): Specialist {
  const found = team.specialists.find((specialist) => specialist.name === name);
  if (found) return found;
  const names = team.specialists.map((specialist) => specialist.name).join(", ");
  throw new PlenumError("not_found", `The team "${team.name}" has no specialist "${name}". It has: ${names}.`);
}

const fileOf = (sources: Sources, name: string) =>
  [...sources.keys()].find((file) => isSpecialistFile(file) && specialistIn(file).name === name) ?? `${name}.md`;

/** `team` is left out for a new team, which has no `team.yaml` yet. */
export function changeSettings({ team, sources }: { team?: Team; sources: Sources }, edit: SettingsEdit): Changes {
  const current = team ?? TeamSettings.omit({ description: true }).parse({});
  const text = editYaml(textOf(sources, TEAM_FILE), differences(edit, current), TEAM_FILE);
  return { texts: new Map([[TEAM_FILE, text]]) };
}

/** `taken` lists the files that the folder already has. */
function freeFile(taken: string[], name: string, shown = name): string {
  const file = `${name}.md`;
  // Some file systems ignore case.
  const isSame = (other: string) =>
    isSpecialistFile(other) && specialistIn(other).name.toLowerCase() === name.toLowerCase();
  if (isSpecialistFile(file) && !taken.some(isSame)) return file;
  throw new PlenumError("conflict", `The name "${shown}" is taken. Choose another.`);
}

export function addSpecialist(taken: string[], specialist: NewSpecialist): Changes {
  const { name: given, prompt, ...settings } = specialist;
  const name = nameFor("role", specialist);
  const file = freeFile(taken, name, given ?? titleOf({ name, title: settings.title ?? undefined }));
  const defaults = SpecialistFile.omit({ description: true }).parse({});
  return { texts: new Map([[file, `---\n${editYaml("", differences(settings, defaults), file)}---\n${prompt}\n`]]) };
}

export function changeSpecialist(
  basis: Basis,
  name: string,
  { name: newName = name, prompt, ...settings }: SpecialistEdit & { documents?: string[] },
): Changes {
  const { team, sources } = basis;
  const current = specialistOf(team, name);
  const file = fileOf(sources, name);
  const text = textOf(sources, file);
  const [head = "", frontMatter = ""] = FRONT_MATTER.exec(text) ?? [];
  const body = prompt === undefined || prompt === current.prompt ? text.slice(head.length) : `${prompt}\n`;
  // A title that came from the file's name is written into the file, or it would be lost when the file is renamed.
  const kept = newName === name ? {} : { title: current.title };
  const edited = `---\n${editYaml(frontMatter, { ...kept, ...differences(settings, current) }, file)}---\n${body}`;
  if (newName === name) return { texts: new Map([[file, edited]]) };
  const newFile = freeFile([...sources.keys()], newName);
  return { texts: new Map([[newFile, edited], ...replaceMentions(basis, name, [newName]), [file, null]]) };
}

/** Other files stop mentioning the specialist before its own file is deleted, so that the team loads at every step. */
export function deleteSpecialist(basis: Basis, name: string): Changes {
  specialistOf(basis.team, name);
  return { texts: new Map([...replaceMentions(basis, name, []), [fileOf(basis.sources, name), null]]) };
}

/** The new text of each file that names the specialist in `order` or `reviews`. */
function replaceMentions(basis: Basis, name: string, replacement: string[]) {
  const { team } = basis;
  const replaced = (names: string[] = []) => names.flatMap((other) => (other === name ? replacement : other));
  const mentions = team.specialists
    .filter(({ reviews }) => reviews?.includes(name))
    .map((peer) => changeSpecialist(basis, peer.name, { reviews: replaced(peer.reviews) }));
  if (team.order.includes(name)) mentions.push(changeSettings(basis, { order: replaced(team.order) }));
  return mentions.flatMap(({ texts }) => [...texts]);
}

/** Whether the files already say all that the changes would write. */
export const changesNothing = ({ sources }: Basis, { texts, added, removed }: Changes) =>
  !added?.size && !removed?.length && [...texts].every(([file, text]) => text === textOf(sources, file));
