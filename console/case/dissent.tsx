import { MessageSquareWarning, ScanSearch } from "lucide-react";
import { Trans } from "react-i18next";
import type { Turn } from "../../contracts/case.ts";
import { flagText } from "../../contracts/notices/notice.ts";
import type { Critique } from "../../contracts/opinion.ts";
import { t } from "../i18n/translate.ts";
import { CitedText } from "../text/cited-text.tsx";
import { Avatar } from "../ui/avatar.tsx";
import { useWords, type Words } from "../ui/words.ts";
import { answerOf, answerTo } from "./read-turn.ts";

/**
 * Translates an objection that code raised. Its text is made of the author's flags, so each flag's sentence is
 * replaced.
 */
function raisedIn(turn: Turn, { to, text }: Critique, { audience }: Words): string {
  const flags = turn.tasks.flatMap(({ agent, output }) => (agent === to && output?.opinion?.flags) || []);
  return flags.reduce((words, flag) => words.replace(flagText(flag, turn), () => flagText(flag, audience)), text);
}

/** Shows one reviewer's verdict and, for an objection, the author's reply. */
export function CritiqueView({ turn, critique }: { turn: Turn; critique: Critique }) {
  const words = useWords();
  const { from, to, round, verdict, text, evidence, flags, byCode } = critique;
  const revision = verdict === "object" ? answerTo(turn, critique) : undefined;
  const reply = revision?.output?.reply;
  const replyText = critique.reply ?? reply?.text;
  const author = words.role(to);
  const names = {
    reviewer: <strong>{byCode ? t("An automatic check") : words.role(from)}</strong>,
    author: <strong>{author}</strong>,
  };
  return (
    <div className="critique">
      <p className="row">
        {byCode ? <ScanSearch className="by-code" /> : <Avatar name={from} team={turn.team} />}
        <span>
          {verdict === "agree" ? (
            <Trans i18nKey="<reviewer/> agrees with <author/>" components={names} />
          ) : (
            <Trans i18nKey="<reviewer/> objects to <author/>" components={names} />
          )}
        </span>
        <span className="hint">{t("Round {{round}}", { round })}</span>
      </p>
      {text && <CitedText text={byCode ? raisedIn(turn, critique, words) : text} evidence={evidence} flags={flags} />}
      {replyText && (
        <div className="reply">
          <p className="hint">
            {revision?.output?.rejected
              ? t("{{author}} replies, with a revision that was rejected", { author })
              : reply?.action === "hold"
                ? t("{{author}} holds", { author })
                : t("{{author}} replies", { author })}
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
        {t("{{count, number}} open objections", { count: open })}
      </span>
    )
  );
}

export function Dissent({ turn }: { turn: Turn }) {
  // The sort keeps the objections between the same two specialists together.
  const dissent = (turn.review?.dissent ?? []).toSorted(
    (a, b) => a.to.localeCompare(b.to) || a.from.localeCompare(b.from),
  );
  if (dissent.length === 0) return null;
  return (
    <section className="card dissent-card" data-tone="bad" aria-label={t("Dissent")}>
      <div className="card-head">
        <MessageSquareWarning />
        <h2>{t("Dissent")}</h2>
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
