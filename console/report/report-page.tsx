import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { ChartColumn, Download } from "lucide-react";
import type { AgreementReport } from "../../contracts/agreement.ts";
import { download, readApi } from "../api/call-api.ts";
import { useStatus } from "../api/queries.ts";
import { useDraft } from "../drafts/use-draft.ts";
import { t } from "../i18n/translate.ts";
import { explain } from "../ui/explain.ts";
import { Labelled } from "../ui/fields.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { Pending, useTitle } from "../ui/page.tsx";
import { TeamOptions } from "../ui/team-options.tsx";
import { DecidedCases } from "./cases-behind.tsx";
import { TeamReport } from "./team-report.tsx";

export function ReportPage() {
  useTitle(t("Report"));
  // The filters are kept as a draft, so that they are still set when the person comes back from a case.
  const filter = useDraft("report", t("Report"), { team: "", from: "", to: "" }, ["team", "from", "to"]);
  const query = { ...filter.values, timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone };
  const report = useQuery({
    queryKey: ["report", query],
    queryFn: ({ signal }) => readApi<AgreementReport>(["report"], { query, signal }),
    placeholderData: keepPreviousData,
  });
  const exporting = useMutation({ mutationFn: () => download("scenarios.zip", ["report", "scenarios"], { query }) });
  const { data } = report;

  return (
    <div className="page report">
      <header>
        <h1>{t("Report")}</h1>
        <p className="muted">
          {t("How often the team recommended what a person then decided. Each number opens the cases behind it.")}{" "}
          {!useStatus().lead && t("Only the cases that you can see are counted.")}
        </p>
      </header>
      <div className="row report-filters screen-only">
        <Labelled label={t("Team")}>
          <select {...filter.bind("team")}>
            <option value="">{t("Any team")}</option>
            <TeamOptions />
          </select>
        </Labelled>
        <Labelled label={t("Decided from")}>
          <input type="date" max="9999-12-31" {...filter.bind("from")} />
        </Labelled>
        <Labelled label={t("Decided until")}>
          <input type="date" max="9999-12-31" {...filter.bind("to")} />
        </Labelled>
        <button
          type="button"
          className="button push"
          title={t("A ZIP of the decided cases with their files, to test a change of prompt or model on")}
          disabled={!data?.cases.length || exporting.isPending}
          onClick={() => exporting.mutate()}
        >
          <Download /> {t("Export as scenarios")}
        </button>
      </div>
      <ErrorNotice error={explain(exporting.error)} />
      {(!data || report.error) && <Pending query={report} />}
      {data && data.damaged.length > 0 && (
        <Notice tone="warn" title={t("Damaged cases are left out")}>
          <p>{data.damaged.join(", ")}</p>
        </Notice>
      )}
      {data?.teams.length === 0 && (
        <div className="card empty">
          <ChartColumn />
          <p>{t("No decided case matches. The report fills as people record their decisions.")}</p>
        </div>
      )}
      <DecidedCases value={data?.cases ?? []}>
        {data?.teams.map((agreement) => (
          <TeamReport key={agreement.team} agreement={agreement} />
        ))}
      </DecidedCases>
    </div>
  );
}
