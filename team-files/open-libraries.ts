import { messageOf, PlenumError } from "../contracts/errors.ts";
import { fold } from "../contracts/fold.ts";
import { interleave } from "../documents/search/interleave.ts";
import { type Library, openShelf, stampOf } from "../documents/search/library.ts";
import { type LibraryFile, listFiles } from "../documents/search/list-files.ts";
import type { Team } from "./team.ts";

interface Member {
  name: string;
  where: string;
  settings: { documents: string[]; critic: boolean; url?: string };
}

interface Parts {
  where: string;
  folder: string | null;
  settings: Pick<Team, "alwaysRead" | "leaveOut">;
  specialists: Member[];
}

/** The library of each specialist that lists documents. Throws `bad_team`. `facts` are the names of the team's facts. */
export async function openLibraries(parts: Parts, facts: string[]): Promise<Map<string, Library>> {
  const folder = parts.folder ?? process.cwd();
  const members = parts.specialists.map((member) => ({
    ...member,
    files: list(folder, member.settings.documents, `${member.where}: documents`),
  }));
  const writers = members.filter(({ settings }) => !settings.critic && !settings.url);
  const holds = (files: LibraryFile[], file: LibraryFile) => files.some(({ path }) => path === file.path);
  const common = (writers[0]?.files ?? []).filter((file) => writers.every(({ files }) => holds(files, file)));
  const listed = members.flatMap(({ files }) => files);
  const leaveOut: Library["leaveOut"] = {};
  for (const [fact, paths] of Object.entries(parts.settings.leaveOut ?? {})) {
    const where = `${parts.where}: leaveOut`;
    if (!facts.includes(fact))
      refuse(`${where}: unknown fact "${fact}". This team has: ${facts.join(", ") || "none"}.`);
    const files = list(folder, paths, where);
    const stray = files.find((file) => !holds(listed, file));
    if (stray) refuse(`${where}: no specialist lists ${stray.name} under "documents".`);
    leaveOut[fact] = listed.filter((file) => holds(files, file)).map(({ name }) => name);
  }
  const names = (parts.settings.alwaysRead ?? []).map(fold);
  const headingsOf = (name: string, source: string) => source.slice(name.length + 2).split(" › ");
  const headings = new Set<string>();
  const libraries = new Map<string, Library>();
  for (const { name, where, files } of members.filter(({ files }) => files.length)) {
    const open = (some: LibraryFile[]) =>
      openShelf(JSON.stringify(some.map(({ path }) => path)), some).catch((error) =>
        refuse(`${where}: documents: ${messageOf(error)}`),
      );
    const shared = await open(common.filter((file) => holds(files, file)));
    const own = await open(files.filter((file) => !holds(common, file)));
    const documents = [...shared.documents, ...own.documents];
    const alwaysRead = documents.flatMap((document) =>
      document.passages.filter(({ source }) => {
        const above = headingsOf(document.name, source);
        for (const heading of above) if (heading) headings.add(heading);
        return above.some((heading) => names.includes(fold(heading)));
      }),
    );
    libraries.set(name, {
      documents,
      search: (query, limit) => interleave([shared, own].map((shelf) => shelf.search(query, limit))).slice(0, limit),
      shared,
      own: [own],
      alwaysRead: new Set(alwaysRead),
      leaveOut,
      stamp: stampOf(files),
    });
  }
  const unknown = parts.settings.alwaysRead?.find((name) => ![...headings].some((one) => fold(one) === fold(name)));
  if (unknown) {
    refuse(`${parts.where}: alwaysRead: no heading is "${unknown}". The documents have: ${[...headings].join("; ")}.`);
  }
  return libraries;
}

/** False once a document has been added, changed or removed. Throws if a listed path is gone. */
export function areLibrariesCurrent({ specialists, resources: { folder, libraries } }: Team): boolean {
  return specialists.every(
    ({ name, documents }) =>
      stampOf(listFiles(folder ?? process.cwd(), documents)) === (libraries.get(name)?.stamp ?? stampOf([])),
  );
}

function list(folder: string, paths: string[], where: string): LibraryFile[] {
  try {
    return listFiles(folder, paths);
  } catch (error) {
    return refuse(`${where}: ${messageOf(error)}`);
  }
}

function refuse(message: string): never {
  throw new PlenumError("bad_team", message);
}
