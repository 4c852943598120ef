import { CircleCheck, CircleHelp } from "lucide-react";
import type { Turn } from "../../contracts/case.ts";
import { labelOf, withStanceLabels } from "../ui/format.ts";

/** The only thing on the page that can be green. */
export function Recommendation({ turn: { recommendation, team } }: { turn: Turn }) {
  if (!recommendation) return null;
  const { stance, settled, doubts } = recommendation;
  return (
    <section className="recommendation" data-tone={settled ? "good" : "warn"} aria-label="Recommendation">
      <div>
        <h2 className="eyebrow">
          {stance === null ? "The team has" : settled ? "The team recommends" : "The team leans to"}
        </h2>
        <p className="row">
          <strong>{stance === null ? "No recommendation" : labelOf(stance)}</strong>
          <span className="badge">
            {settled ? <CircleCheck /> : <CircleHelp />} {settled ? "Settled" : "Not settled"}
          </span>
        </p>
        <p className="hint">This is advice. A person decides.</p>
      </div>
      {settled ? (
        <p>
          The specialists agree, and no quotation or figure of theirs is flagged. An independent check, which saw none
          of their opinions, came to the same stance.
        </p>
      ) : (
        <ul aria-label="Doubts">
          {doubts.map((doubt) => (
            <li key={doubt}>{withStanceLabels(doubt, team.stances)}</li>
          ))}
        </ul>
      )}
    </section>
  );
}
