import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import type { Upload } from "../contracts/document.ts";
import { PlenumError } from "../contracts/errors.ts";
import { FILE_TYPES, fileTypeOf, TEXT_TYPES } from "../contracts/file-types.ts";
import { decodeUpload } from "../documents/decode-text.ts";
import { hashOf } from "../documents/hash-of.ts";
import { type ReadOptions, readAttachments } from "../documents/read-document.ts";
import { listFiles } from "../documents/search/list-files.ts";
import type { Changes } from "./edit-folder.ts";
import { type Basis, changeSpecialist, deleteSpecialist, specialistOf, textOf } from "./edit-settings.ts";
import { editYaml } from "./edit-yaml.ts";
import { TEAM_FILE } from "./read-team-folder.ts";
import type { Team } from "./team.ts";

/** The editor saves documents only in this folder, and never deletes a document outside it. */
const UPLOADS = "uploads";
const MAX_NAME_BYTES = 200;
/** Matches a name that some file system would refuse, hide, or take for a path or a device. */
const UNSAFE_NAME = /[\p{Cc}<>:"/\\|?*]|^[.\s~]|^(con|prn|aux|nul|com\d|lpt\d)\./iu;

/** Identifies a document in a URL, so that a caller never has to give a path. */
export const documentId = (name: string) => hashOf(name).slice(0, 16);

const pathFrom = (folder: string, path: string) => relative(folder, path).replaceAll(sep, "/");

/**
 * Checks that every file can be read, and returns the files as they will be saved. If any cannot be read, all are
 * refused, and the error names each bad file.
 */
export async function checkUploads(files: Upload[], options: ReadOptions): Promise<Upload[]> {
  if (files.length === 0) throw new PlenumError("bad_request", 'Send at least one file, in the form field "files".');
  const misnamed = files.filter(({ name }) => UNSAFE_NAME.test(name) || Buffer.byteLength(name) > MAX_NAME_BYTES);
  if (misnamed.length) {
    const names = misnamed.map(({ name }) => JSON.stringify(name)).join(", ");
    const rule = `up to ${MAX_NAME_BYTES} bytes, does not start with a dot or ~, and holds none of <>:"/\\|?*`;
    throw new PlenumError("bad_request", `Rename ${names}. A document's name is ${rule}`);
  }
  const errors = (await readAttachments(files, options)).flatMap(({ error }) => error ?? []);
  if (errors.length) throw new PlenumError("unreadable_document", errors.join("\n"));
  return Promise.all(files.map((file) => inUtf8(file, options.encoding)));
}

/**
 * Text is saved as UTF-8, since a team folder does not record encodings. The byte order mark overrides any that an HTML
 * file declares.
 */
async function inUtf8({ name, bytes }: Upload, encoding?: string): Promise<Upload> {
  const type = fileTypeOf(name);
  if (!encoding || !type || !FILE_TYPES[type][0].startsWith("text/") || isUtf8(bytes)) return { name, bytes };
  const decode = TEXT_TYPES.includes(type)
    ? decodeUpload
    : (await import("../documents/formats/read-html.ts")).decodeHtml;
  return { name, bytes: Buffer.from(`\uFEFF${decode({ name, bytes, encoding })}`) };
}

export function addDocuments(basis: Basis, name: string, files: Upload[]): Changes {
  const { documents } = specialistOf(basis.team, name);
  const added = new Map<string, Uint8Array>();
  for (const file of files) {
    const path = `${UPLOADS}/${name}/${file.name}`;
    if (added.has(path) || existsSync(join(basis.folder, path))) {
      throw new PlenumError("conflict", `The team already has ${path}. Remove that document, or rename this one.`);
    }
    added.set(path, file.bytes);
  }
  return { ...changeSpecialist(basis, name, { documents: [...documents, ...added.keys()] }), added };
}

/** If the document is listed through its folder, that entry is replaced by a list of the folder's other files. */
export function removeDocument(basis: Basis, name: string, id: string): Changes {
  const { team, folder } = basis;
  const { documents } = specialistOf(team, name);
  const unwanted = listFiles(folder, documents).find((file) => documentId(file.name) === id)?.path;
  if (!unwanted)
    throw new PlenumError(
      "not_found",
      `${name} has no document with the id "${id}". Load the team again to see its documents.`,
    );
  const remaining = keepOnly(folder, documents, (path) => path !== unwanted);
  const removed = ownUploads(team, name).filter((path) => resolve(folder, path) === unwanted);
  const changes = { ...changeSpecialist(basis, name, { documents: remaining }), removed };
  return withLeaveOutUpdated(basis, name, remaining, changes);
}

/** Deletes a specialist, with the uploads that it alone reads. */
export const removeSpecialist = (basis: Basis, name: string): Changes =>
  withLeaveOutUpdated(basis, name, [], { ...deleteSpecialist(basis, name), removed: ownUploads(basis.team, name) });

/** Filters a list of files and folders. A folder that loses a file is replaced by a list of its other files. */
function keepOnly(folder: string, entries: string[], isKept: (path: string) => boolean): string[] {
  return entries.flatMap((listed) => {
    const paths = listFiles(folder, [listed]).map(({ path }) => path);
    return paths.every(isKept) ? listed : paths.filter(isKept).map((path) => pathFrom(folder, path));
  });
}

/**
 * A team does not load if `leaveOut` names a file that nobody reads. So when a specialist keeps only `remaining`, such
 * files are taken out of `leaveOut` before the other changes are made.
 */
function withLeaveOutUpdated({ team, folder, sources }: Basis, name: string, remaining: string[], changes: Changes) {
  if (!team.leaveOut) return changes;
  const listed = team.specialists.flatMap((specialist) =>
    specialist.name === name ? remaining : specialist.documents,
  );
  const read = new Set(listFiles(folder, listed).map(({ path }) => path));
  const leaveOut = Object.fromEntries(
    Object.entries(team.leaveOut).map(([fact, entries]) => [fact, keepOnly(folder, entries, (path) => read.has(path))]),
  );
  const text = editYaml(changes.texts.get(TEAM_FILE) ?? textOf(sources, TEAM_FILE), { leaveOut }, TEAM_FILE);
  const others = [...changes.texts].filter(([file]) => file !== TEAM_FILE);
  return { ...changes, texts: new Map([[TEAM_FILE, text], ...others]) };
}

/** The uploads that this specialist reads, and no other does. */
export function ownUploads({ specialists, resources: { folder } }: Team, name: string): string[] {
  if (!folder) return [];
  const readBy = (isOwn: boolean) => {
    const readers = specialists.filter((specialist) => (specialist.name === name) === isOwn);
    const listed = readers.flatMap(({ documents }) => documents);
    return listFiles(folder, listed).map(({ path }) => pathFrom(folder, path));
  };
  const uploads = readBy(true).filter((path) => path.startsWith(`${UPLOADS}/`));
  const shared = new Set(uploads.length ? readBy(false) : []);
  return uploads.filter((path) => !shared.has(path));
}
