import { MessageSquareWarning } from "lucide-react";
import type { Turn } from "../../contracts/case.ts";
import { count } from "../ui/format.ts";
import { CritiqueView } from "./critique-view.tsx";

export function DissentBadge({ turn }: { turn: Turn }) {
  const open = turn.review?.dissent.length ?? 0;
  return (
    open > 0 && (
      <span className="badge" data-tone="bad">
        {count(open, "open objection")}
      </span>
    )
  );
}

export function Dissent({ turn }: { turn: Turn }) {
  // The rounds of one quarrel stand together.
  const dissent = (turn.review?.dissent ?? []).toSorted(
    (a, b) => a.to.localeCompare(b.to) || a.from.localeCompare(b.from),
  );
  if (dissent.length === 0) return null;
  return (
    <section className="card" data-tone="bad" aria-label="Dissent">
      <div className="card-head">
        <MessageSquareWarning />
        <h2>Dissent</h2>
        <DissentBadge turn={turn} />
      </div>
      <div className="dissent">
        {dissent.map((critique) => (
          <CritiqueView key={`${critique.from} ${critique.to} ${critique.round}`} turn={turn} critique={critique} />
        ))}
      </div>
    </section>
  );
}
