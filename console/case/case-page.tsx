import { hasCode } from "../api/call-api.ts";
import { useStatus } from "../api/queries.ts";
import { useCase } from "../api/use-case.ts";
import { LeftBehind } from "../drafts/unsent.tsx";
import { CaseHistory } from "../history/history.tsx";
import { t } from "../i18n/translate.ts";
import { Missing } from "../shell/missing.tsx";
import { explain } from "../ui/explain.ts";
import { Notice } from "../ui/notice.tsx";
import { Loading } from "../ui/page.tsx";
import { personName, ShownTeam, useTitledTeam, wordsFor } from "../ui/words.ts";
import { ActionsCard } from "./actions-card.tsx";
import { CaseHeader } from "./case-header.tsx";
import { DecisionForm } from "./decision-form.tsx";
import { EarlierTurns } from "./earlier-turns.tsx";
import { FollowUpForm } from "./follow-up-form.tsx";
import { canFollowUp } from "./read-turn.ts";
import { TurnView } from "./turn-view.tsx";

export function CasePage({ id }: { id: string }) {
  const { current, trouble } = useCase(id);
  const latest = current?.turns.at(-1);
  const team = useTitledTeam(current?.team ?? "", latest?.team);
  const { isShared } = useStatus();
  const words = wordsFor(team);
  if (hasCode(trouble, "not_found"))
    return (
      <Missing
        title={t("There is no such case")}
        detail={isShared ? t("It may have been deleted, or it may be someone else's.") : t("It may have been deleted.")}
      />
    );
  const deciding = current?.status === "awaiting_decision";

  return (
    <ShownTeam value={team}>
      {/* A dialog that was opened for one turn must not act on the next. */}
      {current && <CaseHeader key={latest?.index} current={current} />}
      {trouble !== null && (
        <div className="toast screen-only">
          <Notice tone="warn" role="status" title={t("Reconnecting…")}>
            <p>{hasCode(trouble, "unreachable") ? t("This page catches up once Plenum answers.") : explain(trouble)}</p>
          </Notice>
        </div>
      )}
      {current && latest ? (
        <div className="page">
          <EarlierTurns current={current} />
          <TurnView key={latest.index} current={current} turn={latest} />
          <CaseHistory current={current} />
          <ActionsCard current={current} />
          <div className="left-behind screen-only">
            <LeftBehind>
              <p>
                {latest.decision
                  ? t("{{name}} has decided: {{verdict}}.", {
                      name: personName(latest.decision.by),
                      verdict: words.label(latest.decision.verdict),
                    })
                  : t("The case has changed since you began.")}
              </p>
            </LeftBehind>
          </div>
          {canFollowUp(current.status) && (
            <div key={`after ${latest.index}`} className="next-step screen-only">
              {deciding && <DecisionForm current={current} turn={latest} />}
              <section className="stack">
                <h2>{deciding ? t("Or send it back with a question") : t("Follow up")}</h2>
                <FollowUpForm current={current} turn={latest} />
              </section>
            </div>
          )}
        </div>
      ) : (
        <Loading />
      )}
    </ShownTeam>
  );
}
