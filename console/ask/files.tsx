import { useQuery } from "@tanstack/react-query";
import { FileText, FileWarning, X } from "lucide-react";
import { type ComponentProps, useRef } from "react";
import type { UploadProgress } from "../../contracts/api.ts";
import { fileTypeOf, LITTER, TEXT_TYPES, type USUAL_ENCODINGS } from "../../contracts/file-types.ts";
import { type Attachments, type ChosenFile, isLost } from "../api/attachments.ts";
import { readApi } from "../api/call-api.ts";
import type { Form } from "../drafts/use-draft.ts";
import { t } from "../i18n/translate.ts";

const isLitter = (path: string) => path.split("/").some((name) => LITTER.test(name));

/**
 * Adds files, and replaces any earlier file of the same name. A photo of another size is kept too, since phones reuse
 * names.
 */
export function withMore(files: ChosenFile[], more: ChosenFile[]): ChosenFile[] {
  const isAnotherPhoto = (old: ChosenFile, { file }: ChosenFile) =>
    file.type.startsWith("image/") && !isLost(old) && file.size !== old.file.size;
  const isReplaced = (old: ChosenFile) => more.some((next) => next.name === old.name && !isAnotherPhoto(old, next));
  return [...files.filter((old) => !isReplaced(old)), ...more];
}

type ButtonProps = { folder?: boolean; onFiles(files: ChosenFile[]): void } & ComponentProps<"button">;

export function FileButton({ folder, onFiles, ...button }: ButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()} {...button} />
      <input
        ref={input}
        type="file"
        multiple
        hidden
        disabled={button.disabled}
        {...(folder && { webkitdirectory: "" })}
        onChange={({ currentTarget }) => {
          const chosen = [...(currentTarget.files ?? [])].map((file) => ({
            name: file.webkitRelativePath || file.name,
            file,
          }));
          onFiles(folder ? chosen.filter(({ name }) => !isLitter(name)) : chosen);
          // Without this, choosing the same file again would fire no change event.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

async function filesUnder(entry: FileSystemEntry): Promise<ChosenFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: ChosenFile[] = [];
  // A reader gives a folder's entries in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return found;
    for (const child of batch) if (!isLitter(child.name)) found.push(...(await filesUnder(child)));
  }
}

/** The files that were dropped, with those in any folder among them. */
export async function droppedFiles({ items }: DataTransfer): Promise<ChosenFile[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesUnder(entry);
    return file ? [{ name: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}

const PROGRESS_MS = 600;

/** Shows how far the server has read the files of the request with this idempotency key. */
function Reading({ attempt }: { attempt: string }) {
  const progress = useQuery({
    queryKey: ["uploads", attempt],
    queryFn: () => readApi<UploadProgress>(["uploads", attempt]),
    refetchInterval: PROGRESS_MS,
    gcTime: 0,
  }).data?.progress;
  const paged = progress && progress.total > 1;
  return (
    <p className="reading hint" role="status">
      <progress aria-label={t("Reading the files")} max={progress?.total} value={paged ? progress.done : undefined} />
      {!progress && t("Sending the files…")}
      {progress &&
        (paged
          ? t("Reading {{file}}: {{done}} of {{total}} pages", { ...progress })
          : t("Reading {{file}}…", { file: progress.file }))}
    </p>
  );
}

export function EncodingChoice(select: ComponentProps<"select">) {
  const labels: Record<keyof typeof USUAL_ENCODINGS, string> = {
    shift_jis: t("Japanese"),
    "euc-kr": t("Korean"),
    "windows-1252": t("Western"),
  };
  return (
    <label className="row hint encoding">
      {t("Text encoding")}
      <select {...select}>
        <option value="">{t("Unicode (UTF-8)")}</option>
        {Object.entries(labels).map(([name, label]) => (
          <option key={name} value={name}>
            {label} ({name})
          </option>
        ))}
      </select>
    </label>
  );
}

/**
 * Lists the files of a form with their encoding. While they are being sent, it also shows how far they have been read.
 */
export function ChosenFiles({
  form,
}: {
  form: Pick<Form<Attachments>, "values" | "change" | "sending" | "attempt" | "error">;
}) {
  const { values, change, sending, attempt, error } = form;
  const { files, encoding } = values;
  if (files.length === 0) return null;
  // CSV files are often in an old encoding, so the choice is always offered for them. Other text files get it after a
  // refusal.
  const types = error || encoding ? TEXT_TYPES : [".csv", ".tsv"];
  const offersEncoding = files.some(({ name }) => types.some((type) => type === fileTypeOf(name)));
  return (
    <>
      <ul className="row" aria-label={t("Files to attach")}>
        {files.map((chosen, position) => (
          <li key={position} className="file" data-tone={isLost(chosen) ? "warn" : undefined}>
            {isLost(chosen) ? <FileWarning /> : <FileText />}
            <span title={chosen.name}>{chosen.name}</span>
            {isLost(chosen) && <span className="hint">{t("Attach it again")}</span>}
            <button
              type="button"
              className="button quiet icon small"
              aria-label={t("Remove {{name}}", { name: chosen.name })}
              disabled={sending}
              onClick={() => change({ files: files.toSpliced(position, 1) })}
            >
              <X />
            </button>
          </li>
        ))}
      </ul>
      {offersEncoding && (
        <EncodingChoice
          value={encoding}
          disabled={sending}
          onChange={(event) => change({ encoding: event.target.value })}
        />
      )}
      {attempt && <Reading attempt={attempt} />}
    </>
  );
}
