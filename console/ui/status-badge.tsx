import type { CaseStatus } from "../../contracts/case.ts";

export const STATUSES: Record<CaseStatus, { label: string; tone: string }> = {
  running: { label: "In progress", tone: "info" },
  awaiting_decision: { label: "Awaiting decision", tone: "warn" },
  on_hold: { label: "On hold", tone: "plain" },
  done: { label: "Done", tone: "plain" },
  failed: { label: "Failed", tone: "bad" },
  canceled: { label: "Canceled", tone: "plain" },
};

export function StatusBadge({ status }: { status: CaseStatus }) {
  return (
    <span className="badge status" data-tone={STATUSES[status].tone} data-status={status}>
      {STATUSES[status].label}
    </span>
  );
}
