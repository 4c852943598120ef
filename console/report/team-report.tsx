import type { Tally, TeamAgreement } from "../../contracts/agreement.ts";
import { t } from "../i18n/translate.ts";
import { dotted, monthName, percent, wordsOf } from "../ui/format.ts";
import { ShownTeam, useTeamTitle, useTitledTeam, useWords } from "../ui/words.ts";
import { CasesBehind } from "./cases-behind.tsx";

type Props = { agreement: TeamAgreement };

const sizeOf = ({ agreed, overruled }: Tally) => agreed.length + overruled.length;
const outOf = (part: string[], tally: Tally) =>
  t("{{part, number}} of {{whole, number}}", { part: part.length, whole: sizeOf(tally) });
const shareOf = (share: number | null): Record<string, number> => ({ "--share": share ?? 0 });

export function TeamReport({ agreement }: Props) {
  const { team, overall, unadvised } = agreement;
  const title = useTeamTitle()(team);
  return (
    <ShownTeam value={useTitledTeam(team, undefined)}>
      <section className="stack" aria-label={title}>
        <div className="row baseline">
          <h2>{title}</h2>
          {unadvised.length > 0 && (
            <CasesBehind className="link" heading={title} cases={{ unadvised }}>
              {t("{{count, number}} cases had no recommendation", { count: unadvised.length })}
            </CasesBehind>
          )}
        </div>
        {sizeOf(overall) > 0 && (
          <>
            <Headlines agreement={agreement} />
            <ByMonth agreement={agreement} />
            <div className="report-pair">
              <BySpecialist agreement={agreement} />
              <Confusion agreement={agreement} />
            </div>
          </>
        )}
      </section>
    </ShownTeam>
  );
}

function Headlines({ agreement: { overall, range, baseline, settled, unsettled } }: Props) {
  const words = useWords();
  const likely = range && t("Likely between {{low}} and {{high}}", { low: percent(range[0]), high: percent(range[1]) });
  return (
    <div className="headlines">
      <Headline title={t("Agreement")} tally={overall} counts="agreed" note={likely} />
      <Headline title={t("Settled, then overruled")} tally={settled} counts="overruled" />
      <Headline title={t("Not settled, then overruled")} tally={unsettled} counts="overruled" />
      {baseline && (
        <div className="card headline">
          <span className="eyebrow">{t("Always saying “{{stance}}”", { stance: words.label(baseline.verdict) })}</span>
          <strong>{percent(baseline.rate)}</strong>
          <span>{outOf(baseline.agreed, baseline)}</span>
          <span className="hint">{t("The agreement that the team has to beat")}</span>
        </div>
      )}
    </div>
  );
}

function Headline({
  title,
  tally,
  counts,
  note,
}: {
  title: string;
  tally: Tally;
  counts: "agreed" | "overruled";
  note?: string | null;
}) {
  return (
    <CasesBehind
      className="card headline"
      heading={title}
      cases={counts === "agreed" ? tally : { overruled: tally.overruled }}
    >
      <span className="eyebrow">{title}</span>
      <strong>{percent(tally.rate === null ? null : tally[counts].length / sizeOf(tally))}</strong>
      <span>{outOf(tally[counts], tally)}</span>
      {note && <span className="hint">{note}</span>}
    </CasesBehind>
  );
}

/** A chart that is wider than its card opens at the latest month. */
const scrollToEnd = (chart: HTMLElement | null) => chart?.scrollTo({ left: chart.scrollWidth });

function ByMonth({ agreement: { months } }: Props) {
  return (
    <figure className="card">
      <figcaption>{t("Agreement by month")}</figcaption>
      <ol className="months" ref={scrollToEnd}>
        {months.map((tally) => (
          <li key={tally.month}>
            <CasesBehind heading={monthName(tally.month)} cases={tally}>
              <span className="plot" style={shareOf(tally.rate)}>
                <strong>{percent(tally.rate)}</strong>
              </span>
              <span>{monthName(tally.month)}</span>
              <span className="hint">{outOf(tally.agreed, tally)}</span>
            </CasesBehind>
          </li>
        ))}
      </ol>
    </figure>
  );
}

function BySpecialist({ agreement: { specialists } }: Props) {
  const words = useWords();
  return (
    <figure className="card">
      <figcaption>{t("Agreement by specialist")}</figcaption>
      <div className="bars">
        {specialists.map(({ name, ...tally }) => (
          <CasesBehind
            key={name}
            heading={words.role(name)}
            cases={tally}
            specialist={name}
            style={shareOf(tally.rate)}
          >
            <span>{words.role(name)}</span>
            <span>
              <span className="hint">{outOf(tally.agreed, tally)}</span> <strong>{percent(tally.rate)}</strong>
            </span>
          </CasesBehind>
        ))}
      </div>
    </figure>
  );
}

function Confusion({ agreement: { stances, confusion } }: Props) {
  const words = useWords();
  const most = Math.max(...confusion.map(({ cases }) => cases.length));

  function cellOf(recommendation: string, verdict: string) {
    const cell = confusion.find((one) => one.recommendation === recommendation && one.verdict === verdict);
    if (!cell) return <span className="verdict none">0</span>;
    const heading = dotted(
      t("Recommended: {{stance}}", { stance: words.label(recommendation) }),
      t("Decided: {{verdict}}", { verdict: words.label(verdict) }),
    );
    const agrees = recommendation === verdict;
    return (
      <CasesBehind
        className="verdict"
        data-tone={agrees ? "info" : "bad"}
        style={shareOf(cell.cases.length / most)}
        title={heading}
        heading={heading}
        cases={agrees ? { agreed: cell.cases } : { overruled: cell.cases }}
      >
        {wordsOf(cell.cases.length)}
      </CasesBehind>
    );
  }

  return (
    <div className="card confusion">
      <table>
        <caption>
          {t("Recommendations against decisions")}
          <span className="hint">
            {t("Each row is what the team recommended, and each column what a person decided.")}
          </span>
        </caption>
        <thead>
          <tr>
            <td />
            {stances.map((verdict) => (
              <th key={verdict} scope="col">
                {words.label(verdict)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {stances.map((recommendation) => (
            <tr key={recommendation}>
              <th scope="row">{words.label(recommendation)}</th>
              {stances.map((verdict) => (
                <td key={verdict}>{cellOf(recommendation, verdict)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
