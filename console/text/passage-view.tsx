import { use, useEffect, useRef, useState } from "react";
import { CITATION } from "../../contracts/citations.ts";
import type { Passage } from "../../contracts/document.ts";
import { languageTag } from "../../contracts/language.ts";
import type { Evidence } from "../../contracts/opinion.ts";
import { QUOTED } from "../../contracts/quotations.ts";
import { t } from "../i18n/translate.ts";
import { Json } from "../ui/json.tsx";
import { useWords } from "../ui/words.ts";
import { markedPieces } from "./annotate.ts";
import { Markdown } from "./markdown.tsx";
import { Originals, OriginalView } from "./original.tsx";

const ELLIPSIS = /\[?(?:\.{3}|…)\]?/;
// Writers often put their own comma or full stop inside the quotation marks.
const LAST_STOP = /[.,;:。、]$/;

/** The pieces of each quotation in `text`, to be marked in the passage that it cites. */
export function quotedWords(text: string): string[] {
  return [...text.matchAll(QUOTED)]
    .flatMap((match) => match.slice(1).join("").replace(CITATION, "").split(ELLIPSIS))
    .map((piece) => piece.trim().replace(LAST_STOP, ""))
    .filter((piece) => piece.length > 1);
}

interface Props {
  item: Passage & Partial<Evidence>;
  /** The text whose quotations are marked in the passage. */
  citedBy?: string;
  /** True if this is the one passage that the person asked for. Its original is then shown at once. */
  alone?: boolean;
}

export function PassageView({ item, citedBy = "", alone = false }: Props) {
  const { id, source, tool, text, format, file, page, ocr, data } = item;
  const figure = useRef<HTMLElement>(null);
  const [showsOriginal, setShowsOriginal] = useState(alone);
  const originals = file ? use(Originals)(file) : [];
  const marks = quotedWords(citedBy).map((words) => ({ words }));
  useEffect(() => {
    if (alone) figure.current?.querySelector("mark")?.scrollIntoView({ block: "center" });
  }, [alone]);
  return (
    <figure className="passage" ref={figure}>
      <figcaption>
        {id && <span className="citation">{id}</span>}
        <span className="grow">{useWords().given(source) ?? source}</span>
        {tool && <code>{tool}</code>}
      </figcaption>
      {ocr && (
        <p className="flags">
          <span>
            <strong>{t("Read by OCR.")}</strong>{" "}
            {t("Characters may be misread, so check any figure against the original.")}
          </span>
        </p>
      )}
      {format === "markdown" ? (
        <Markdown text={text} marks={marks} />
      ) : (
        <p className="prose verbatim" lang={languageTag(text)}>
          {markedPieces(text, marks).map(({ words, mark }, position) =>
            mark ? <mark key={position}>{words}</mark> : words,
          )}
        </p>
      )}
      {data !== undefined && (
        <details>
          <summary>{t("Data")}</summary>
          <Json value={data} />
        </details>
      )}
      {showsOriginal &&
        originals.map((original) => <OriginalView key={original.from} original={original} page={page} />)}
      {!showsOriginal && originals.length > 0 && (
        <button type="button" className="link" onClick={() => setShowsOriginal(true)}>
          {t("Show the original")}
        </button>
      )}
    </figure>
  );
}
