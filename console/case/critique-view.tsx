import type { Turn } from "../../contracts/case.ts";
import type { Critique } from "../../contracts/opinion.ts";
import { CitedText } from "../text/cited-text.tsx";
import { Avatar } from "../ui/avatar.tsx";
import { labelOf } from "../ui/format.ts";
import { answerOf, answerTo } from "./read-turn.ts";

/** One verdict and, for an objection, what its author said to it. */
export function CritiqueView({ turn, critique }: { turn: Turn; critique: Critique }) {
  const { from, to, round, verdict, text, evidence } = critique;
  const revision = verdict === "object" ? answerTo(turn, critique) : undefined;
  const reply = revision?.output?.reply;
  const replyText = critique.reply ?? reply?.text;
  return (
    <div className="critique">
      <p className="row">
        <Avatar name={from} team={turn.team} />
        <span>
          <strong>{labelOf(from)}</strong> {verdict === "agree" ? "agrees with" : "objects to"}{" "}
          <strong>{labelOf(to)}</strong>
        </span>
        <span className="hint">Round {round}</span>
      </p>
      <CitedText text={text} evidence={evidence} />
      {replyText && (
        <div className="reply">
          <p className="hint">
            {labelOf(to)} {reply?.action === "hold" ? "holds" : "replies"}
          </p>
          <CitedText text={replyText} evidence={answerOf(revision)?.evidence} />
        </div>
      )}
    </div>
  );
}
