import { Link } from "wouter";
import type { BatchRow } from "../../contracts/batch.ts";
import type { CaseStatus } from "../../contracts/case.ts";
import { languageTag } from "../../contracts/language.ts";
import { t } from "../i18n/translate.ts";
import { explain } from "../ui/explain.ts";
import { dotted } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { StatusBadge } from "../ui/status-badge.tsx";
import { useFirst } from "../ui/use-first.tsx";

/** A row with its case, or with the reason why it gets none. A row that has not been sent has neither. */
export interface RowState {
  row: BatchRow;
  error?: unknown;
  case?: { id: string; status: CaseStatus; isOld: boolean };
}

const FIRST_FAULTS = 10;

/** The rows that cannot become cases come first, each with its cause. */
export function RowTable({ rows }: { rows: RowState[] }) {
  const bad = rows.filter(({ error }) => error);
  const [faults, moreFaults] = useFirst(bad, FIRST_FAULTS);
  const [shown, moreRows] = useFirst(rows.filter(({ error }) => !error));
  return (
    <>
      {bad.length > 0 && (
        <Notice tone="bad" title={t("{{count, number}} rows are left out", { count: bad.length })}>
          <ul className="bad-rows">
            {faults.map(({ row, error }) => (
              <li key={row.row}>
                <strong>{t("Row {{row}}", { row: row.row })}</strong> <span>{explain(error)}</span>
              </li>
            ))}
          </ul>
          {moreFaults}
          <p className="hint">{t("Correct them and choose the sheet again, now or later. No row is run twice.")}</p>
        </Notice>
      )}
      {shown.length > 0 && (
        <ul className="card list batch-rows">
          {shown.map(({ row, case: opened }) => {
            const title = row.title ?? row.request;
            const text = { className: "case-title", title, lang: languageTag(title), children: title };
            return (
              <li key={row.row}>
                <span className="hint">{t("Row {{row}}", { row: row.row })}</span>
                {opened ? <Link href={`/cases/${opened.id}`} {...text} /> : <span {...text} />}
                {row.title && (
                  <span className="hint name row-request" title={row.request} lang={languageTag(row.request)}>
                    {row.request}
                  </span>
                )}
                <span className="hint" title={row.files.map(({ name }) => name).join("\n")}>
                  {dotted(
                    row.assignee,
                    row.files.length > 0 && t("{{count, number}} files", { count: row.files.length }),
                    row.sameAs !== undefined && t("Same as row {{row}}", { row: row.sameAs }),
                    opened?.isOld && t("Sent before"),
                  )}
                </span>
                {opened && <StatusBadge status={opened.status} />}
              </li>
            );
          })}
        </ul>
      )}
      {moreRows}
    </>
  );
}
