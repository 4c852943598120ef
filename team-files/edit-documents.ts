import { existsSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { PlenumError } from "../contracts/errors.ts";
import { readDocument } from "../documents/read-document.ts";
import { hashOf } from "../documents/search/index-cache.ts";
import { listFiles } from "../documents/search/list-files.ts";
import type { Changes } from "./edit-folder.ts";
import { type Basis, changeSpecialist, specialistOf } from "./edit-settings.ts";

/** The editor writes documents only here, and deletes no others. */
const UPLOADS = "uploads";
const MAX_NAME_BYTES = 200;
/** What some file system would refuse, hide, or read as a path or a device. */
const UNSAFE_NAME = /[\p{Cc}<>:"/\\|?*]|^[.\s~]|^(con|prn|aux|nul|com\d|lpt\d)\./iu;

/** Stands for a document in a URL, so that a caller never gives a path. */
export const documentId = (name: string) => hashOf(name).slice(0, 16);

const pathFrom = (folder: string, path: string) => relative(folder, path).replaceAll(sep, "/");

export async function addDocuments(
  basis: Basis,
  name: string,
  files: { name: string; bytes: Uint8Array }[],
): Promise<Changes> {
  const { documents } = specialistOf(basis.team, name);
  if (files.length === 0) throw new PlenumError("bad_request", 'Send at least one file, in the form field "files".');
  const added = new Map<string, Uint8Array>();
  for (const file of files) {
    const quoted = JSON.stringify(file.name);
    if (UNSAFE_NAME.test(file.name) || Buffer.byteLength(file.name) > MAX_NAME_BYTES) {
      const rule = `up to ${MAX_NAME_BYTES} bytes, does not start with a dot or ~, and holds none of <>:"/\\|?*`;
      throw new PlenumError("bad_request", `Rename ${quoted}. A document's name is ${rule}`);
    }
    const path = `${UPLOADS}/${name}/${file.name}`;
    if (added.has(path) || existsSync(join(basis.folder, path))) {
      throw new PlenumError("conflict", `The team already has ${path}. Remove that document, or rename this one.`);
    }
    await readDocument(file.name, file.bytes);
    added.set(path, file.bytes);
  }
  return { ...changeSpecialist(basis, name, { documents: [...documents, ...added.keys()] }), added };
}

/** A listed folder that holds the document gives way to a list of its other files. */
export function removeDocument(basis: Basis, name: string, id: string): Changes {
  const { team, folder } = basis;
  const { documents } = specialistOf(team, name);
  const unwanted = listFiles(folder, documents).find((file) => documentId(file.name) === id)?.path;
  if (!unwanted) throw new PlenumError("not_found", `${name} has no document with the id "${id}".`);
  const remaining = documents.flatMap((listed) => {
    const paths = listFiles(folder, [listed]).map(({ path }) => path);
    if (!paths.includes(unwanted)) return listed;
    return paths.filter((path) => path !== unwanted).map((path) => pathFrom(folder, path));
  });
  const removed = ownUploads(basis, name).filter((path) => resolve(folder, path) === unwanted);
  return { ...changeSpecialist(basis, name, { documents: remaining }), removed };
}

/** The uploads that this specialist reads, and no other does. */
export function ownUploads({ team, folder }: Basis, name: string): string[] {
  const readBy = (isOwn: boolean) => {
    const readers = team.specialists.filter((specialist) => (specialist.name === name) === isOwn);
    const files = listFiles(
      folder,
      readers.flatMap(({ documents }) => documents),
    );
    return files.map(({ path }) => pathFrom(folder, path));
  };
  const shared = new Set(readBy(false));
  return readBy(true).filter((path) => path.startsWith(`${UPLOADS}/`) && !shared.has(path));
}
