import { type ComponentProps, createContext, use } from "react";
import { Link } from "wouter";
import type { DecidedCase } from "../../contracts/agreement.ts";
import { languageTag } from "../../contracts/language.ts";
import { t } from "../i18n/translate.ts";
import { dotted, moment } from "../ui/format.ts";
import { SheetButton } from "../ui/modal.tsx";
import { useFirst } from "../ui/use-first.tsx";
import { personName, useWords } from "../ui/words.ts";

/** The report's cases, newest first. The report's numbers refer to them by id. */
export const DecidedCases = createContext<DecidedCase[]>([]);

interface Props {
  heading: string;
  cases: { agreed?: string[]; overruled?: string[]; unadvised?: string[] };
  /** The specialist whose stance is set against the decisions, in place of the team's recommendation. */
  specialist?: string;
}

/** A number of the report, as a button that lists its cases. */
export function CasesBehind({
  heading,
  cases,
  specialist,
  ...button
}: Props & Omit<ComponentProps<"button">, "content">) {
  const { agreed = [], overruled = [], unadvised = [] } = cases;
  const content = (
    <>
      <CaseGroup title={t("Overruled")} ids={overruled} specialist={specialist} />
      <CaseGroup title={t("Decided as recommended")} ids={agreed} specialist={specialist} />
      <CaseGroup title={t("No recommendation")} ids={unadvised} />
    </>
  );
  const isEmpty = agreed.length + overruled.length + unadvised.length === 0;
  return <SheetButton heading={heading} content={content} disabled={isEmpty} {...button} />;
}

function CaseGroup({ title, ids, specialist }: { title: string; ids: string[]; specialist?: string }) {
  const words = useWords();
  const wanted = new Set(ids);
  const [shown, showMore] = useFirst(use(DecidedCases).filter(({ id }) => wanted.has(id)));
  if (ids.length === 0) return null;
  return (
    <section className="stack" aria-label={title}>
      <h3>
        {title} <span className="hint">{t("{{count, number}} cases", { count: ids.length })}</span>
      </h3>
      <ul className="card list decided">
        {shown.map(({ id, title, recommendation, stances, settled, decision }) => {
          const advice = specialist ? stances[specialist] : recommendation;
          return (
            <li key={id}>
              <Link href={`/cases/${id}`} className="case-title" lang={languageTag(title)}>
                {title}
              </Link>
              <span>
                {dotted(
                  advice && t("Recommended: {{stance}}", { stance: words.label(advice) }),
                  t("Decided: {{verdict}}", { verdict: words.label(decision.verdict) }),
                )}
              </span>
              {settled && !specialist && <span className="badge">{t("Settled")}</span>}
              <span className="hint push">{dotted(personName(decision.by), moment(decision.at))}</span>
              {decision.note && <p className="hint clamp">{decision.note}</p>}
            </li>
          );
        })}
      </ul>
      {showMore}
    </section>
  );
}
