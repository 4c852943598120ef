import type { Document, Passage } from "../contracts/document.ts";
import { messageOf } from "../contracts/errors.ts";
import { fold } from "../contracts/fold.ts";
import { Library, readFiles, type Shelf, stampOf } from "../documents/search/library.ts";
import { type LibraryFile, listFiles } from "../documents/search/list-files.ts";
import { refuse, requireKnown } from "./refuse.ts";
import type { Team } from "./team.ts";

const MAX_LISTED_HEADINGS = 100;

/** `where` names the file, or the place in code, in errors. */
interface Parts {
  where: string;
  folder: string | null;
  settings: Pick<Team, "alwaysRead" | "leaveOut">;
  specialists: { name: string; where: string; settings: { documents: string[]; critic?: boolean; url?: string } }[];
}

/**
 * Opens the library of each specialist that lists documents. `facts` holds the names of the team's facts. Throws
 * `bad_team`.
 */
export async function openLibraries(parts: Parts, facts: string[]): Promise<Map<string, Library>> {
  const folder = parts.folder ?? process.cwd();
  const members = parts.specialists.map((member) => {
    const files = list(folder, member.settings.documents, `${member.where}: documents`);
    return { ...member, files, paths: new Set(files.map(({ path }) => path)) };
  });
  const files = new Map(members.flatMap(({ files }) => files).map((file) => [file.path, file]));
  const leftOut = Object.entries(parts.settings.leaveOut ?? {}).map(([fact, paths]) => {
    const where = `${parts.where}: leaveOut`;
    requireKnown(parts.where, "leaveOut", "fact", [fact], facts);
    const named = list(folder, paths, where);
    const stray = named.find(({ path }) => !files.has(path));
    if (stray)
      refuse(where, `no specialist lists ${stray.name} under "documents". List it there, or take it out here.`);
    return { fact, paths: new Set(named.map(({ path }) => path)) };
  });

  // Each file goes on one shelf, so it is read and indexed once, however many specialists list it.
  const groups = new Map<string, { readers: typeof members; leftOutBy: string[]; files: LibraryFile[] }>();
  for (const file of files.values()) {
    const readers = members.filter(({ paths }) => paths.has(file.path));
    const leftOutBy = leftOut.filter(({ paths }) => paths.has(file.path)).map(({ fact }) => fact);
    const key = JSON.stringify([folder, readers.map(({ name, settings }) => [name, settings.documents]), leftOutBy]);
    const group = groups.get(key) ?? { readers, leftOutBy, files: [] };
    group.files.push(file);
    groups.set(key, group);
  }
  const writers = members.filter(({ settings }) => !settings.critic && !settings.url);
  const names = parts.settings.alwaysRead ?? [];
  const shelves = new Map<Shelf, typeof members>();
  for (const [key, { readers, leftOutBy, files }] of groups) {
    const read = await readFiles(key, files);
    const alwaysRead = names.length ? read.documents.flatMap((document) => passagesUnder(names, document)) : [];
    const isShared = writers.length > 0 && writers.every((writer) => readers.includes(writer));
    shelves.set({ ...read, isShared, leftOutBy, alwaysRead }, readers);
  }
  checkHeadings(
    names,
    [...shelves.keys()].flatMap(({ documents }) => documents),
    `${parts.where}: alwaysRead`,
  );
  return new Map(
    members
      .filter(({ settings }) => settings.documents.length)
      .map((member) => {
        const own = [...shelves].flatMap(([shelf, readers]) => (readers.includes(member) ? [shelf] : []));
        return [member.name, new Library(own, stampOf(member.files))];
      }),
  );
}

/** False once a document has been added, changed or removed. Throws if a listed path is gone. */
export const areLibrariesCurrent = ({ specialists, resources: { folder, libraries } }: Team): boolean =>
  specialists.every(
    ({ name, documents }) =>
      !documents.length || stampOf(list(folder ?? process.cwd(), documents, name)) === libraries.get(name)?.stamp,
  );

function list(folder: string, paths: string[], where: string): LibraryFile[] {
  try {
    return listFiles(folder, paths, { keepBroken: true });
  } catch (error) {
    return refuse(where, messageOf(error));
  }
}

/**
 * Returns the headings in a source such as `policy.pdf, page 12, V. Exclusions › C. Earth movement`, outermost first.
 */
function headingsOf({ name }: Document, { source }: Passage): string[] {
  const place = source.slice(`${name}, `.length).replace(/(?:^|, )(?:page \d+|rows? [\d–]+)(?:, |$)/, "");
  return place.split(" › ").filter(Boolean);
}

const withoutNumber = (heading: string) => heading.replace(/^\(?\w{1,4}(?:\.\d+)*[.)] +|^\d+(?:\.\d+)* +/, "");

/** The heading "V. Exclusions" can be named with its number or as just "Exclusions". */
const isNamed = (heading: string, name: string) => [heading, withoutNumber(heading)].map(fold).includes(fold(name));

const passagesUnder = (names: string[], document: Document) =>
  document.passages.filter((passage) =>
    headingsOf(document, passage).some((heading) => names.some((name) => isNamed(heading, name))),
  );

function checkHeadings(names: string[], documents: Document[], where: string): void {
  // If a file could not be read, the heading may be in it. That is not an error here, since every turn reports the
  // file.
  if (names.length === 0 || documents.some(({ error }) => error)) return;
  const headings = [...new Set(documents.flatMap((file) => file.passages.flatMap((one) => headingsOf(file, one))))];
  const unknown = names.find((name) => !headings.some((heading) => isNamed(heading, name)));
  if (!unknown) return;
  const listed = headings.slice(0, MAX_LISTED_HEADINGS).map((heading) => `"${heading}"`);
  if (headings.length > listed.length) listed.push(`and ${headings.length - listed.length} more`);
  refuse(where, `unknown heading "${unknown}". The team's documents have: ${listed.join(", ") || "none"}.`);
}
