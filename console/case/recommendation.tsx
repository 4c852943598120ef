import { CircleCheck, CircleHelp } from "lucide-react";
import type { Turn } from "../../contracts/case.ts";
import { noticeText } from "../../contracts/notices/notice.ts";
import type { Notice } from "../../contracts/opinion.ts";
import { t } from "../i18n/translate.ts";
import { withStanceLabels } from "../ui/format.ts";
import { useWords } from "../ui/words.ts";

/** Whether a notice says how far to trust the recommendation. Such a notice is shown beside it. */
export const isOnTrust = ({ kind }: Notice) => kind === "small_model";

/** A settled recommendation is the only thing on the page that is shown in green. */
export function Recommendation({ turn: { recommendation, doubtNotices, attention, team } }: { turn: Turn }) {
  const words = useWords();
  if (!recommendation) return null;
  const { stance, settled } = recommendation;
  const doubts = doubtNotices?.map((doubt) => noticeText(doubt, words.audience)) ?? recommendation.doubts;
  return (
    <section className="recommendation" data-tone={settled ? "good" : "warn"} aria-label={t("Recommendation")}>
      <div>
        <h2 className="eyebrow">
          {stance === null ? t("The team has") : settled ? t("The team recommends") : t("The team leans to")}
        </h2>
        <p className="row">
          <strong>{stance === null ? t("No recommendation") : words.label(stance)}</strong>
          <span className="badge">
            {settled ? <CircleCheck /> : <CircleHelp />} {settled ? t("Settled") : t("Not settled")}
          </span>
        </p>
        <p className="hint">{t("This is advice. A person decides.")}</p>
      </div>
      {settled ? (
        <p>
          {t(
            "The specialists agree, and no quotation or figure of theirs is flagged. An independent check, which saw none of their opinions, came to the same stance.",
          )}
        </p>
      ) : (
        <ul aria-label={t("Doubts")}>
          {doubts.map((doubt) => (
            <li key={doubt}>{withStanceLabels(doubt, team.stances)}</li>
          ))}
        </ul>
      )}
      {attention.filter(isOnTrust).map((notice) => (
        <p key={notice.text} className="hint trust">
          {noticeText(notice, words.audience)}
        </p>
      ))}
    </section>
  );
}
