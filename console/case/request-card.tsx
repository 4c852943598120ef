import { FileImage, FileText, FileWarning } from "lucide-react";
import { useState } from "react";
import type { Turn } from "../../contracts/case.ts";
import type { DocumentInfo } from "../../contracts/document.ts";
import { fileTypeOf } from "../../contracts/file-types.ts";
import { languageTag } from "../../contracts/language.ts";
import { noticeText } from "../../contracts/notices/notice.ts";
import { t } from "../i18n/translate.ts";
import { isPicture, type Original, OriginalView, readingOf } from "../text/original.tsx";
import { dotted, moment } from "../ui/format.ts";
import { SheetButton } from "../ui/modal.tsx";
import { Notice } from "../ui/notice.tsx";
import { useWords } from "../ui/words.ts";
import { turnName } from "./read-turn.ts";

const FOLD_CHARACTERS = 480;
const FOLD_LINES = 4;

export function RequestCard({ caseId, turn }: { caseId: string; turn: Turn }) {
  const { index, request, attachments } = turn;
  const [whole, setWhole] = useState(false);
  const long = request.length > FOLD_CHARACTERS || request.split("\n").length > FOLD_LINES;
  return (
    <section className="request">
      <div className="row baseline">
        <h2 className="eyebrow">{turnName(turn)}</h2>
        {index > 0 && <span className="hint">{moment(turn.startedAt)}</span>}
      </div>
      <p className={long && !whole ? "verbatim clamp" : "verbatim"} lang={languageTag(request)}>
        {request}
      </p>
      {(long || attachments.length > 0) && (
        <div className="row">
          {attachments.map((file, position) => (
            <Attachment key={position} file={file} original={attachmentOf(caseId, turn, position)} />
          ))}
          {long && (
            <button type="button" className="link screen-only" aria-expanded={whole} onClick={() => setWhole(!whole)}>
              {whole ? t("Show less") : t("Show the whole request")}
            </button>
          )}
        </div>
      )}
    </section>
  );
}

export const attachmentOf = (caseId: string, turn: Turn, position: number): Original => ({
  name: turn.attachments[position]?.name ?? "",
  from: turn.index === 0 ? t("Attached to the request") : t("Attached to follow-up {{index}}", { index: turn.index }),
  path: ["cases", caseId, "turns", turn.index, "attachments", position],
});

function Attachment({ file, original }: { file: DocumentInfo; original: Original }) {
  const { name, pages } = file;
  const trouble = readingOf(file);
  const Icon = trouble ? FileWarning : isPicture(name) ? FileImage : FileText;
  const size = pages !== null && !isPicture(name) && t("{{count, number}} pages", { count: pages });
  return (
    <SheetButton
      className="file"
      data-tone={trouble && "warn"}
      heading={name}
      content={<FileView file={file} original={original} />}
    >
      <Icon />
      <span title={name}>{name}</span>
      {(size || trouble) && <span className="hint">{dotted(size, trouble)}</span>}
    </SheetButton>
  );
}

/** The view opens at the first page that was not read, since a person has to look at that one. */
function FileView({ file, original }: { file: DocumentInfo; original: Original }) {
  const [page, setPage] = useState(file.unreadPages[0] ?? 1);
  const { audience } = useWords();
  const parts = file.unreadNotices?.map((part) => noticeText(part, audience)) ?? file.unreadParts;
  const notes = [
    file.error,
    file.unreadPages.length > 0 &&
      (isPicture(file.name)
        ? t("The team cannot see pictures.")
        : t("No text was found on page {{pages}}.", { pages: file.unreadPages.join(", ") })),
    parts?.length && t("Not read: {{parts}}.", { parts: parts.join("; ") }),
    file.doubtfulFigures?.length &&
      t("OCR may have misread {{figures}}.", { figures: file.doubtfulFigures.join("; ") }),
  ].filter((note) => typeof note === "string");
  const pages = fileTypeOf(file.name) === ".pdf" ? (file.pages ?? 0) : 0;
  return (
    <>
      {notes.length > 0 && (
        <Notice tone="warn" title={readingOf(file)}>
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </Notice>
      )}
      {pages > 1 && (
        <select aria-label={t("Page")} value={page} onChange={(event) => setPage(Number(event.target.value))}>
          {Array.from({ length: pages }, (_, before) => (
            <option key={before} value={before + 1}>
              {dotted(t("Page {{page}}", { page: before + 1 }), file.unreadPages.includes(before + 1) && t("not read"))}
            </option>
          ))}
        </select>
      )}
      <OriginalView original={original} page={pages > 0 ? page : undefined} />
    </>
  );
}
