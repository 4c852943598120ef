import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { Label, Name } from "../contracts/team.ts";
import { PACKAGE_ROOT } from "../documents/package-root.ts";
import { plain } from "../model/plain.ts";
import { editYaml } from "../team-files/edit-yaml.ts";
import { findTeam } from "../team-files/find-team.ts";
import { nameFor } from "../team-files/name-for.ts";
import { TEAM_FILE } from "../team-files/read-team-folder.ts";
import { colors, print } from "./terminal.ts";

const TEMPLATE = join(PACKAGE_ROOT, "template");
/** The template's own team name, in its paths and in its text. */
const PLACEHOLDER = "starter";
/** The one file that a folder's teams share. */
const STUDIO_FILE = "langgraph.json";
const STUDIO_ENTRY = "studio.mts";

/**
 * Copies the template into the working directory, as a team with this name or title. If the team exists already, it
 * gets only the files that Studio needs. No file is ever overwritten.
 */
export async function init(given: string): Promise<void> {
  const { name, title } = readName(given);
  const files = await readTemplate(name);
  const folder = join("teams", name);
  const teamFile = join(folder, TEAM_FILE);
  files.set(teamFile, (title ? editYaml("", { title }, teamFile) : "") + files.get(teamFile));
  const isNew = !existsSync(teamFile);
  if (!isNew)
    for (const path of files.keys()) if (path !== STUDIO_FILE && basename(path) !== STUDIO_ENTRY) files.delete(path);
  const own = [...(isNew ? [folder] : []), ...files.keys()].filter((path) => path !== STUDIO_FILE);
  const taken = own.find((path) => existsSync(path));
  if (taken)
    throw new PlenumError("conflict", `${taken} exists, so nothing was written. Try: plenum init another-name`);

  const studio = existsSync(STUDIO_FILE) ? files.get(STUDIO_FILE) : undefined;
  if (studio) files.delete(STUDIO_FILE);
  for (const [path, text] of files) {
    await write(path, text);
    print(`wrote ${path}`);
  }
  if (studio) {
    print(`\n${STUDIO_FILE} exists and is unchanged. For Studio, add these to its "graphs":`);
    print(JSON.stringify(JSON.parse(studio).graphs, null, 2));
  }

  if (isNew) {
    const [example] = (await findTeam(name)).examples;
    if (title)
      print(
        plain(
          `\nThe team's title is ${title}. Its folder and addresses use the name ${name}, and --team takes either.`,
        ),
      );
    print(`\n${colors.bold("Try it")}
  npx plenum ask --team ${name} "${example}"
  npx plenum scenarios scenarios/${name}
  npx plenum serve`);
  }
  print(`\n${colors.bold("Open it in LangGraph Studio")}, with analytics off
  npm install --save-dev @langchain/langgraph-cli@1 cross-env
  npx cross-env LANGGRAPH_CLI_NO_ANALYTICS=1 langgraphjs dev`);
}

/** Text that is not a valid name is taken for a title, unless it looks like a path. */
function readName(given: string): { name: string; title?: string } {
  if (Name.safeParse(given).success || /[/\\]|^\./.test(given)) {
    return { name: parseWith(Name, given, "bad_request", `The name ${JSON.stringify(given)}`) };
  }
  parseWith(Label, given, "bad_request", `The title ${JSON.stringify(given)}`);
  const title = given.trim().normalize();
  return { name: existsSync(join("teams", title, TEAM_FILE)) ? title : nameFor("team", { title }), title };
}

async function readTemplate(name: string): Promise<Map<string, string>> {
  const entries = await readdir(TEMPLATE, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  const files = new Map<string, string>();
  const renamed = (text: string) => text.replaceAll(PLACEHOLDER, name);
  for (const path of paths.sort()) files.set(renamed(relative(TEMPLATE, path)), renamed(await readFile(path, "utf8")));
  return files;
}

async function write(path: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text, { flag: "wx" });
  } catch (error) {
    throw new PlenumError(
      "bad_settings",
      `Cannot write ${path} (${messageOf(error)}). Run this in a folder of your own.`,
    );
  }
}
