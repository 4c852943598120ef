import { type ComponentProps, createContext, memo, use, useState } from "react";
import { flagText } from "../../contracts/notices/notice.ts";
import type { Evidence, Flag } from "../../contracts/opinion.ts";
import { t } from "../i18n/translate.ts";
import { Modal } from "../ui/modal.tsx";
import { useWords } from "../ui/words.ts";
import { Markdown } from "./markdown.tsx";
import { PassageView } from "./passage-view.tsx";

interface Props {
  text: string;
  /** Left out for a text with no evidence of its own, such as a summary. */
  evidence?: Evidence[];
  flags?: Flag[];
}

const Citing = createContext<{ evidence?: Evidence[]; open?(item: Evidence): void }>({});

function Citation({ children: id }: ComponentProps<"cite">) {
  const { evidence, open } = use(Citing);
  const item = evidence?.find((candidate) => candidate.id === id);
  if (!item) {
    return (
      <span className="citation unknown" title={t("There is no such evidence")}>
        {id}
      </span>
    );
  }
  return (
    <button
      type="button"
      className="citation"
      aria-haspopup="dialog"
      aria-label={`${item.id}: ${item.source}`}
      title={item.source}
      onClick={() => open?.(item)}
    >
      {item.id}
    </button>
  );
}

const flagLabels = (): Record<Flag["kind"], string> => ({
  unknown_citation: t("Unknown citation."),
  quote_not_found: t("Quote not found."),
  unsupported_amount: t("Unsupported amount."),
  unsupported_number: t("Unsupported number."),
  unexplained_change: t("Unexplained change."),
  truncated: t("Cut off."),
});

/** A model's text, with citations that open their passage and flags on the words that they concern. */
export const CitedText = memo(function CitedText({ text, evidence, flags: stored = [] }: Props) {
  const words = useWords();
  // The state is held here, so that a passage stays open while the text that cited it streams or is revised.
  const [opened, setOpened] = useState<ComponentProps<typeof PassageView> | null>(null);
  const flags = stored.map((flag) => ({ ...flag, detail: flagText(flag, words.audience) }));
  // An unknown citation is struck through instead: a mark would split the list of ids that it stands in.
  const marks = flags.flatMap(({ kind, excerpt, detail }) =>
    excerpt && kind !== "unknown_citation" ? { words: excerpt, warning: detail } : [],
  );
  return (
    <Citing value={{ evidence, open: (item) => setOpened({ item, citedBy: text }) }}>
      <Markdown text={text} marks={marks} cite={evidence && Citation} />
      {flags.length > 0 && (
        <ul className="flags" aria-label={t("Flags")}>
          {flags.map(({ kind, detail }) => (
            <li key={kind + detail}>
              <strong>{flagLabels()[kind]}</strong> {detail}
            </li>
          ))}
        </ul>
      )}
      {opened && (
        <Modal kind="sheet" title={t("Cited passage")} onClose={() => setOpened(null)}>
          <PassageView {...opened} alone />
        </Modal>
      )}
    </Citing>
  );
});
