import type { CaseStatus } from "../../contracts/case.ts";
import { t } from "../i18n/translate.ts";

export const statuses = (): Record<CaseStatus, { label: string; tone: string }> => ({
  running: { label: t("In progress"), tone: "info" },
  awaiting_decision: { label: t("Awaiting decision"), tone: "warn" },
  on_hold: { label: t("On hold"), tone: "plain" },
  done: { label: t("Done"), tone: "plain" },
  failed: { label: t("Failed"), tone: "bad" },
  canceled: { label: t("Canceled"), tone: "plain" },
});

export function StatusBadge({ status }: { status: CaseStatus }) {
  const { label, tone } = statuses()[status];
  return (
    <span className="badge status" data-tone={tone} data-status={status}>
      {label}
    </span>
  );
}
