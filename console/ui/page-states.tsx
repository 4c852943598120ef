import { Link } from "wouter";
import { Notice } from "./notice.tsx";
import { useTitle } from "./use-title.ts";

export function Loading({ label = "Loading" }: { label?: string }) {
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
      <p>{query.error.message}</p>
      <button type="button" className="button small" onClick={() => query.refetch()}>
        Try again
      </button>
    </Notice>
  );
}

export function Missing({ title, detail, reload }: { title: string; detail?: string; reload?: boolean }) {
  useTitle(title);
  return (
    <div className="missing">
      <h1>{title}</h1>
      {detail && <p className="muted">{detail}</p>}
      {reload ? (
        <button type="button" className="button" onClick={() => location.reload()}>
          Reload
        </button>
      ) : (
        <Link className="button" href="~/">
          Start a new case
        </Link>
      )}
    </div>
  );
}
