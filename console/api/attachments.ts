// The files that a person has chosen, and the form in which they are sent.
import { enforceLimit } from "../../contracts/limits.ts";
import { t } from "../i18n/translate.ts";

/** A file that a person chose. After a reload, a draft still has its `name` but not its `file`. */
export interface ChosenFile {
  name: string;
  file: File;
}

/** `encoding` applies to the text files that are not UTF-8. It is blank if none was chosen. */
export interface Attachments {
  files: ChosenFile[];
  encoding: string;
}

export const NO_ATTACHMENTS: Attachments = { files: [], encoding: "" };

export const isLost = ({ file }: ChosenFile) => !(file instanceof File);

/** A browser does not read a file that has changed on disk since it was chosen, and reports that as a lost connection. */
async function canBeRead(chosen: ChosenFile): Promise<boolean> {
  if (isLost(chosen)) return false;
  const start = chosen.file.slice(0, 1).arrayBuffer();
  return start.then(Boolean, () => false);
}

/** Makes a body for `callApi`. It is JSON, or a form if there are files. */
export const withFiles = async (fields: object, attachments: Attachments): Promise<object> =>
  attachments.files.length === 0 ? fields : toForm(fields, attachments);

/**
 * Makes a form with files. Files that the server would refuse for their size are refused here, before they are
 * uploaded.
 */
export async function toForm(fields: object, { files, encoding }: Attachments): Promise<FormData> {
  enforceLimit("MAX_UPLOAD_FILES", files.length, "The number of files");
  const readable = await Promise.all(files.map(canBeRead));
  const stale = files.filter((_, position) => !readable[position]).map(({ name }) => name);
  if (stale.length > 0) {
    throw new Error(
      t("Attach again: {{names}}. A browser loses a file when the page is reloaded or the file is changed.", {
        names: stale.join(", "),
      }),
    );
  }
  for (const { name, file } of files) enforceLimit("MAX_DOCUMENT_BYTES", file.size, name);
  enforceLimit(
    "MAX_UPLOAD_BYTES",
    files.reduce((bytes, { file }) => bytes + file.size, 0),
    "The upload",
  );
  const form = new FormData();
  for (const [name, value] of Object.entries({ ...fields, encoding: encoding || undefined })) {
    if (value !== undefined) form.append(name, typeof value === "string" ? value : JSON.stringify(value));
  }
  for (const { name, file } of files) form.append("files", file, name);
  return form;
}
