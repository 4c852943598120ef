import { type ComponentProps, createContext, memo, use } from "react";
import type { Evidence, Flag } from "../../contracts/opinion.ts";
import { SheetButton } from "../ui/modal.tsx";
import { Markdown } from "./markdown.tsx";
import { PassageView } from "./passage-view.tsx";

interface Props {
  text: string;
  /** Absent where the text has no list of its own, as in a summary. */
  evidence?: Evidence[];
  flags?: Flag[];
}

const Citing = createContext<Props>({ text: "" });

function Citation({ children: id }: ComponentProps<"cite">) {
  const { text, evidence } = use(Citing);
  const item = evidence?.find((candidate) => candidate.id === id);
  if (!item) {
    return (
      <span className="citation unknown" title="There is no such evidence">
        {id}
      </span>
    );
  }
  return (
    <SheetButton
      className="citation"
      aria-label={`${item.id}: ${item.source}`}
      title={item.source}
      heading="Cited passage"
      content={<PassageView item={item} citedBy={text} />}
    >
      {item.id}
    </SheetButton>
  );
}

const FLAG_LABELS: Record<Flag["kind"], string> = {
  unknown_citation: "Unknown citation",
  quote_not_found: "Quote not found",
  unsupported_amount: "Unsupported amount",
  unexplained_change: "Unexplained change",
  truncated: "Cut off",
};

/** A model's text, with citations that open their passage and flags on the words that they concern. */
export const CitedText = memo(function CitedText(props: Props) {
  const { text, evidence, flags = [] } = props;
  const marks = flags.flatMap(({ excerpt, detail }) => (excerpt ? { words: excerpt, warning: detail } : []));
  return (
    <Citing value={props}>
      <Markdown text={text} marks={marks} cite={evidence && Citation} />
      {flags.length > 0 && (
        <ul className="flags" aria-label="Flags">
          {flags.map(({ kind, detail }) => (
            <li key={kind + detail}>
              <strong>{FLAG_LABELS[kind]}.</strong> {detail}
            </li>
          ))}
        </ul>
      )}
    </Citing>
  );
});
