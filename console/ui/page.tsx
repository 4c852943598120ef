import { useEffect } from "react";
import { t } from "../i18n/translate.ts";
import { explain } from "./explain.ts";
import { Notice } from "./notice.tsx";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Plenum`;
  }, [title]);
}

/**
 * Scrolls to the top and moves the focus there. Call it when the page's content is replaced, since the focused element
 * goes with it.
 */
export function showTop(): void {
  scrollTo(0, 0);
  document.querySelector("main")?.focus({ preventScroll: true });
}

export function Loading({ label = t("Loading") }: { label?: string }) {
  return (
    <div className="skeleton" role="status" aria-label={label}>
      <span />
      <span />
      <span />
    </div>
  );
}

/** Stands in for a query that has no data yet. */
export function Pending({ query }: { query: { error: Error | null; refetch(): unknown } }) {
  if (!query.error) return <Loading />;
  return (
    <Notice tone="bad" role="alert">
      <p>{explain(query.error)}</p>
      <button type="button" className="button small" onClick={() => query.refetch()}>
        {t("Try again")}
      </button>
    </Notice>
  );
}
