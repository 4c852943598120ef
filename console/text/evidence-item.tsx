import { useEffect, useRef } from "react";
import type { Evidence } from "../../contracts/opinion.ts";
import { Markdown } from "./markdown.tsx";
import { quotedWords } from "./quoted-words.ts";

/** `citedBy` is the text whose quotations are marked in the passage. */
export function EvidenceItem({ item, citedBy }: { item: Evidence; citedBy: string }) {
  const figure = useRef<HTMLElement>(null);
  useEffect(() => {
    if (figure.current?.matches(":only-child"))
      figure.current.querySelector("mark")?.scrollIntoView({ block: "center" });
  }, []);
  return (
    <figure className="passage" ref={figure}>
      <figcaption>
        <span className="citation">{item.id}</span>
        <strong>{item.source}</strong>
        <code className="push">{item.tool}</code>
      </figcaption>
      <Markdown text={item.text} marks={quotedWords(citedBy).map((words) => ({ words }))} />
      {item.data !== undefined && (
        <details>
          <summary>Data</summary>
          <pre>{JSON.stringify(item.data, null, 2)}</pre>
        </details>
      )}
    </figure>
  );
}
