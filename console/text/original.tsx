import { useMutation, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { createContext, useEffect, useRef, useState } from "react";
import type { DocumentInfo } from "../../contracts/document.ts";
import { FILE_TYPES, fileTypeOf } from "../../contracts/file-types.ts";
import { callApi, download } from "../api/call-api.ts";
import { t } from "../i18n/translate.ts";
import { explain } from "../ui/explain.ts";
import { dotted } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { Pending } from "../ui/page.tsx";

/** Says where the API serves a file as it was uploaded. `from` tells it from other files of the same name. */
export interface Original {
  name: string;
  from: string;
  path: (string | number)[];
  query?: Record<string, string>;
}

/** Finds the files with a given name, among those that the passages inside this context may have come from. */
export const Originals = createContext<(name: string) => Original[]>(() => []);

export function isPicture(name: string): boolean {
  const type = fileTypeOf(name);
  return type !== undefined && FILE_TYPES[type][0].startsWith("image/");
}

/** What a person should know of how a file was read, in a few words. */
export function readingOf({
  error,
  pages,
  unreadPages,
  unreadParts,
  doubtfulFigures,
}: DocumentInfo): string | undefined {
  if (error || (pages && unreadPages.length === pages)) return t("Not read");
  if (unreadPages.length > 0 || unreadParts?.length) return t("Read in part");
  return doubtfulFigures?.length ? t("Doubtful figures") : undefined;
}

/** Shows a picture, or one page of a PDF, with a button to download the file. Any other file gets only the button. */
export function OriginalView({ original, page: cited }: { original: Original; page?: number }) {
  const { name, from, path, query } = original;
  // A passage may come from a PDF inside an e-mail. Its page number does not apply to the e-mail itself.
  const page = fileTypeOf(name) === ".pdf" ? cited : undefined;
  const saving = useMutation({ mutationFn: () => download(name, path, { query }) });
  return (
    <div className="original">
      <p className="row">
        <span className="hint grow">
          {dotted(page ? t("Page {{page}} of the original", { page }) : t("The original"), from)}
        </span>
        <button type="button" className="button small" onClick={() => saving.mutate()}>
          <Download /> {t("Download")}
        </button>
      </p>
      <ErrorNotice error={explain(saving.error)} />
      {isPicture(name) && <Picture path={path} query={query} label={name} />}
      {page && (
        <Picture path={[...path, "pages", page]} query={query} label={t("{{name}}, page {{page}}", { name, page })} />
      )}
    </div>
  );
}

/** An `<img>` cannot send the bearer token, so the picture is fetched and drawn. */
function Picture({ path, query, label }: Pick<Original, "path" | "query"> & { label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [enlarged, setEnlarged] = useState(false);
  const picture = useQuery({
    queryKey: ["picture", path, query],
    queryFn: async ({ signal }) => createImageBitmap(await (await callApi(path, { query, signal })).blob()),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  const bitmap = picture.data;
  useEffect(() => void (bitmap && canvas.current?.getContext("2d")?.drawImage(bitmap, 0, 0)), [bitmap]);
  if (!bitmap) return <Pending query={picture} />;
  return (
    <div className="picture">
      <button
        type="button"
        aria-label={t("Enlarge {{name}}", { name: label })}
        aria-pressed={enlarged}
        onClick={() => setEnlarged(!enlarged)}
      >
        <canvas ref={canvas} width={bitmap.width} height={bitmap.height} />
      </button>
    </div>
  );
}
