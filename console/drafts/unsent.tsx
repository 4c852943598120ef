import { PencilLine } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import { t } from "../i18n/translate.ts";
import { wordsOf } from "../ui/format.ts";
import { SheetButton } from "../ui/modal.tsx";
import { Notice } from "../ui/notice.tsx";
import { type Draft, isLeftBehind, keepDraft, onDraftsChange, readDrafts, workIn } from "./drafts.ts";
import { fieldLabel } from "./field-label.ts";

/** The drafts whose forms are not on the page. */
function useHiddenDrafts() {
  const { drafts, shown } = useSyncExternalStore(onDraftsChange, readDrafts);
  return [...drafts].filter(([key]) => !shown.includes(key));
}

function DraftView({ id, draft }: { id: string; draft: Draft }) {
  return (
    <div className="draft">
      {draft.page === location.hash ? <strong>{draft.title}</strong> : <a href={draft.page || "#/"}>{draft.title}</a>}
      {workIn(draft).map(([name, value]) => (
        <p key={name} className="verbatim">
          <span className="muted">{fieldLabel(name)}: </span>
          {name === "files" ? (value as File[]).map((file) => file.name).join(", ") : wordsOf(value)}
        </p>
      ))}
      <p className="hint">{draft.sending ? t("Sending…") : draft.attempt ? draft.error : t("It was not saved.")}</p>
      {!draft.sending && (
        <button type="button" className="button small" onClick={() => keepDraft(id, null)}>
          {t("Discard")}
        </button>
      )}
    </div>
  );
}

/**
 * Shows what was entered in a form that is no longer on this page, so that the person can copy it. `children` says why
 * it is gone.
 */
export function LeftBehind({ children }: { children?: ReactNode }) {
  const left = useHiddenDrafts().filter(([, draft]) => isLeftBehind(draft));
  if (left.length === 0) return null;
  return (
    <Notice tone="warn" role="alert" title={t("What you entered here is kept")}>
      {children}
      {left.map(([key, draft]) => (
        <DraftView key={key} id={key} draft={draft} />
      ))}
    </Notice>
  );
}

/** Lists the work that waits on other pages. */
export function UnsentButton() {
  const unsent = useHiddenDrafts().filter(([, draft]) => workIn(draft).length > 0);
  if (unsent.length === 0) return null;
  return (
    <SheetButton
      className="button quiet"
      heading={t("Unsent drafts")}
      content={unsent.map(([key, draft]) => <DraftView key={key} id={key} draft={draft} />)}
    >
      <PencilLine /> {t("{{count, number}} unsent drafts", { count: unsent.length })}
    </SheetButton>
  );
}

/** Tells of each send that failed after the person had left its form. */
export function UnseenFailures() {
  return useHiddenDrafts()
    .filter(([, draft]) => draft.unseen && draft.error && !isLeftBehind(draft))
    .map(([key, draft]) => {
      const seen = () => keepDraft(key, { ...draft, unseen: false });
      return (
        <Notice key={key} tone="bad" role="alert" title={draft.title}>
          <p>{draft.error}</p>
          <div className="row">
            <a className="button small" href={draft.page || "#/"} onClick={seen}>
              {t("Go back to it")}
            </a>
            <button type="button" className="button small" onClick={seen}>
              {t("Dismiss")}
            </button>
          </div>
        </Notice>
      );
    });
}
