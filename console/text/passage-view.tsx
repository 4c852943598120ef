import { useEffect, useRef } from "react";
import type { Passage } from "../../contracts/document.ts";
import type { Evidence } from "../../contracts/opinion.ts";
import { Json } from "../ui/json.tsx";
import { Markdown } from "./markdown.tsx";
import { quotedWords } from "./quoted-words.ts";

/** `citedBy` is the text whose quotations are marked in the passage. */
export function PassageView({ item, citedBy = "" }: { item: Passage & Partial<Evidence>; citedBy?: string }) {
  const figure = useRef<HTMLElement>(null);
  useEffect(() => {
    const alone = figure.current?.matches(":only-child");
    if (alone) figure.current?.querySelector("mark")?.scrollIntoView({ block: "center" });
  }, []);
  return (
    <figure className="passage" ref={figure}>
      <figcaption>
        {item.id && <span className="citation">{item.id}</span>}
        <span className="grow">{item.source}</span>
        {item.tool && <code>{item.tool}</code>}
      </figcaption>
      <Markdown text={item.text} marks={quotedWords(citedBy).map((words) => ({ words }))} />
      {item.data !== undefined && (
        <details>
          <summary>Data</summary>
          <Json value={item.data} />
        </details>
      )}
    </figure>
  );
}
