import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { PlenumError } from "../contracts/errors.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { SpecialistFile, TeamFile } from "../contracts/team.ts";
import { readTextFile, shortPath } from "../documents/read-text-file.ts";
import { assembleTeam, type SpecialistParts } from "./assemble-team.ts";
import { importTools } from "./import-tools.ts";
import { nameFor } from "./name-for.ts";
import { parseYaml } from "./parse-yaml.ts";
import type { Team } from "./team.ts";

export const TEAM_FILE = "team.yaml";

/** Group 1 is the YAML between the two `---` lines. What follows the match is the prompt. */
export const FRONT_MATTER = /^\s*---[ \t]*\n((?:[^\n]*\n)*?)---[ \t]*(?:\n|$)/;

export const isSpecialistFile = (file: string) => /^[^.~].*\.md$/i.test(file) && file.toLowerCase() !== "readme.md";

/** `legal.md` is the specialist `legal`. A file named in another script, such as `법무.md`, gives its title instead. */
export function specialistIn(file: string): { name: string; title?: string } {
  const stem = file.slice(0, -".md".length).normalize();
  return /^\p{ASCII}*$/u.test(stem) ? { name: stem } : { name: nameFor("role", { title: stem }), title: stem };
}

/** The paths of a team's own files, at any depth. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : [join(folder, entry.name)]));
}

/**
 * Reads a team's folder, with no cache. Use `pending` to try out an edit before it is written. It maps the name of a
 * file in the folder to its new text, or to null if the file will be deleted.
 */
export async function readTeamFolder(folder: string, pending = new Map<string, string | null>()): Promise<Team> {
  const read = async (file: string) => pending.get(file) ?? readTextFile(join(folder, file), "bad_team");
  const where = shortPath(join(folder, TEAM_FILE));
  const settings = parseWith(TeamFile, parseYaml(await read(TEAM_FILE), "bad_team", where), "bad_team", where);
  const present = new Set([...(await readdir(folder)), ...pending.keys()]);
  const files = [...present].filter((file) => isSpecialistFile(file) && pending.get(file) !== null).sort();
  const specialists = await Promise.all(
    files.map(async (file) => parseSpecialist(join(folder, file), await read(file))),
  );
  const module = settings.tools
    ? await readTools(folder, settings.tools)
    : { tools: [], schemas: new Map(), hashes: {} };
  return assembleTeam({ name: basename(folder), where, folder, settings, specialists, ...module });
}

async function readTools(folder: string, file: string) {
  const path = resolve(folder, file);
  const source = await readTextFile(path, "bad_team");
  // One hash covers the module and the team's other code, which it may import.
  const hash = createHash("sha256").update(source);
  const others = filesIn(folder).filter((other) => other !== path && /\.[cm]?[jt]s$/.test(other));
  for (const other of others.sort()) hash.update(readFileSync(other));
  const hashes = { [basename(path)]: hash.digest("hex") };
  return { ...(await importTools(path, source, shortPath(path))), hashes };
}

function parseSpecialist(path: string, text: string): SpecialistParts {
  const where = shortPath(path);
  const match = FRONT_MATTER.exec(text);
  if (!match) {
    throw new PlenumError(
      "bad_team",
      `${where} has no front matter. A specialist's file starts with "description: …" between two lines of "---". If this file is a document, move it into a subfolder.`,
    );
  }
  // The blank line stands for the opening "---", so that YAML errors give the file's line numbers.
  const settings = parseWith(SpecialistFile, parseYaml(`\n${match[1]}`, "bad_team", where), "bad_team", where);
  const { name, title } = specialistIn(basename(path));
  return {
    name,
    where,
    settings: { ...(title && { title }), ...settings },
    prompt: text.slice(match[0].length).trim(),
  };
}
