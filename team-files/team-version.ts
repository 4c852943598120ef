import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { PlenumError } from "../contracts/errors.ts";
import { TeamSettings } from "../contracts/team.ts";
import { hashOf } from "../documents/hash-of.ts";
import { TEAM_FILE } from "./read-team-folder.ts";
import type { Team } from "./team.ts";

/** What an edit replaces or deletes. Two edits conflict only where they share a part. */
export interface Parts {
  settings?: true;
  roles?: string[];
  /** The specialists whose documents are removed. */
  documents?: string[];
}

export function allParts({ specialists }: Team): Parts {
  const names = specialists.map(({ name }) => name);
  return { settings: true, roles: names, documents: names };
}

/** A version is a short hash of each part of the team. Any replica can check it without knowing earlier versions. */
export const versionOf = async (team: Team): Promise<string> =>
  (await marksOf(team, allParts(team))).map(({ hash }) => hash).join(".");

/** Throws `conflict` if one of the parts has changed since `version`. */
export async function requireVersion(team: Team, version: string, parts: Parts): Promise<void> {
  const seen = version.split(".");
  const changed = (await marksOf(team, parts)).find(({ hash }) => !seen.includes(hash));
  if (!changed) return;
  throw new PlenumError(
    "conflict",
    `${changed.what} changed since you read the team. Load it again, and repeat your edit.`,
  );
}

async function marksOf(team: Team, { settings, roles = [], documents = [] }: Parts) {
  const { folder, libraries } = team.resources;
  const mark = (what: string, value: unknown) => ({ what, hash: hashOf(JSON.stringify([what, value])).slice(0, 8) });
  const marks = [];
  if (settings) {
    // The file also holds what the editor does not show, such as MCP servers.
    const text = folder && (await readFile(join(folder, TEAM_FILE), "utf8"));
    marks.push(mark("The settings have", [TeamSettings.parse(team), text]));
  }
  for (const { documents: _, ...role } of team.specialists) {
    const hashes = libraries.get(role.name)?.documents.map(({ name, hash }) => [name, hash]);
    if (roles.includes(role.name)) marks.push(mark(`The specialist "${role.name}" has`, role));
    if (documents.includes(role.name)) marks.push(mark(`The documents of "${role.name}" have`, hashes));
  }
  return marks;
}
