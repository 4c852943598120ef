import { MessageSquareWarning, ScanSearch } from "lucide-react";
import type { Turn } from "../../contracts/case.ts";
import type { Critique } from "../../contracts/opinion.ts";
import { CitedText } from "../text/cited-text.tsx";
import { Avatar } from "../ui/avatar.tsx";
import { count, labelOf } from "../ui/format.ts";
import { answerOf, answerTo } from "./read-turn.ts";

/** One verdict and, for an objection, what its author said to it. */
export function CritiqueView({ turn, critique }: { turn: Turn; critique: Critique }) {
  const { from, to, round, verdict, text, evidence, flags, byCode } = critique;
  const revision = verdict === "object" ? answerTo(turn, critique) : undefined;
  const reply = revision?.output?.reply;
  const replyText = critique.reply ?? reply?.text;
  return (
    <div className="critique">
      <p className="row">
        {byCode ? <ScanSearch className="by-code" /> : <Avatar name={from} team={turn.team} />}
        <span>
          <strong>{byCode ? "An automatic check" : labelOf(from)}</strong>{" "}
          {verdict === "agree" ? "agrees with" : "objects to"} <strong>{labelOf(to)}</strong>
        </span>
        <span className="hint">Round {round}</span>
      </p>
      {text && <CitedText text={text} evidence={evidence} flags={flags} />}
      {replyText && (
        <div className="reply">
          <p className="hint">
            {labelOf(to)} {reply?.action === "hold" ? "holds" : "replies"}
            {revision?.output?.rejected && ", with a revision that was rejected"}
          </p>
          <CitedText
            text={replyText}
            evidence={answerOf(revision)?.evidence}
            flags={critique.replyFlags ?? reply?.flags}
          />
        </div>
      )}
    </div>
  );
}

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
        {dissent.map((critique, position) => (
          <CritiqueView key={position} turn={turn} critique={critique} />
        ))}
      </div>
    </section>
  );
}
