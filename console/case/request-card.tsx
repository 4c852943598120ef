import { useMutation } from "@tanstack/react-query";
import { FileText } from "lucide-react";
import { useState } from "react";
import type { Turn } from "../../contracts/case.ts";
import { languageTag } from "../../contracts/language.ts";
import { download } from "../api/call-api.ts";
import { count, moment } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { turnName } from "./read-turn.ts";

const FOLD_CHARACTERS = 480;
const FOLD_LINES = 4;

export function RequestCard({ caseId, turn }: { caseId: string; turn: Turn }) {
  const { index, request, attachments } = turn;
  const [whole, setWhole] = useState(false);
  const long = request.length > FOLD_CHARACTERS || request.split("\n").length > FOLD_LINES;
  const saving = useMutation({
    mutationFn: ([name, position]: [string, number]) =>
      download(name, ["cases", caseId, "turns", index, "attachments", position]),
  });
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
          {attachments.map(({ name, pages }, position) => (
            <button key={position} type="button" className="file" onClick={() => saving.mutate([name, position])}>
              <FileText />
              <span title={name}>{name}</span>
              {pages !== null && <span className="hint">{count(pages, "page")}</span>}
            </button>
          ))}
          {long && (
            <button type="button" className="link screen-only" aria-expanded={whole} onClick={() => setWhole(!whole)}>
              {whole ? "Show less" : "Show the whole request"}
            </button>
          )}
        </div>
      )}
      <ErrorNotice error={saving.error} />
    </section>
  );
}
