import { keepPreviousData, useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";
import { Download, Inbox, Search } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import type { SheetFormat } from "../../contracts/batch.ts";
import type { CasePage } from "../../contracts/case-requests.ts";
import { languageTag } from "../../contracts/language.ts";
import { download, readApi } from "../api/call-api.ts";
import { peopleQuery, teamsQuery, useStatus } from "../api/queries.ts";
import { language, t } from "../i18n/translate.ts";
import { explain } from "../ui/explain.ts";
import { ExportButton } from "../ui/export-button.tsx";
import { briefMoment, dotted } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { Pending } from "../ui/page.tsx";
import { StatusBadge, statuses } from "../ui/status-badge.tsx";
import { useTeamTitle } from "../ui/words.ts";

const REFRESH_MS = 5000;
const NO_FILTER = { q: "", status: "", team: "", whose: "" };
/**
 * The status filter also offers this choice, which is not a status. It lists the cases with an action that waits for
 * approval.
 */
const TO_APPROVE = "to_approve";

/** `whose` is blank, `mine`, or an assignee's name after `@`. */
const queryOf = ({ q, status, team, whose }: typeof NO_FILTER) => ({
  q: q.trim(),
  team,
  status: status === TO_APPROVE ? "" : status,
  waitingActions: status === TO_APPROVE ? "true" : "",
  mine: whose === "mine" ? "true" : "",
  assignee: whose.startsWith("@") ? whose.slice(1) : "",
});

export function CaseList({ onChoose }: { onChoose(): void }) {
  const [path] = useLocation();
  const [filter, setFilter] = useState(NO_FILTER);
  const teams = useQuery(teamsQuery);
  const teamTitle = useTeamTitle();
  const list = useInfiniteQuery({
    queryKey: ["cases", filter],
    queryFn: ({ pageParam: cursor, signal }) =>
      readApi<CasePage>(["cases"], {
        query: { ...queryOf(filter), cursor },
        signal,
      }),
    initialPageParam: "",
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
  });
  const { isShared, lead } = useStatus();
  const people = useQuery({ ...peopleQuery, enabled: isShared && lead }).data?.people;
  const exporting = useMutation({
    mutationFn: (format: SheetFormat) =>
      download(`${t("Cases")}.${format}`, ["sheet"], { query: { ...queryOf(filter), format, language: language() } }),
  });
  const cases = list.data?.pages.flatMap((page) => page.cases);
  const bind = (name: keyof typeof filter) => ({
    value: filter[name],
    onChange: (event: { target: { value: string } }) => setFilter({ ...filter, [name]: event.target.value }),
  });

  return (
    <nav className="cases" aria-label={t("Cases")}>
      <search className="filters">
        <div className="search">
          <Search />
          <input type="search" aria-label={t("Search cases")} placeholder={t("Search cases")} {...bind("q")} />
        </div>
        <ExportButton
          className="button quiet icon"
          heading={t("Export this list")}
          disabled={!cases?.length || exporting.isPending}
          onChoose={exporting.mutate}
        >
          <Download />
        </ExportButton>
        <select aria-label={t("Filter by status")} {...bind("status")}>
          <option value="">{t("Any status")}</option>
          {Object.entries(statuses()).map(([status, { label }]) => (
            <option key={status} value={status}>
              {label}
            </option>
          ))}
          <option value={TO_APPROVE}>{t("Action to approve")}</option>
        </select>
        <select aria-label={t("Filter by team")} {...bind("team")}>
          <option value="">{t("Any team")}</option>
          {teams.data?.map(({ name }) => (
            <option key={name} value={name}>
              {teamTitle(name)}
            </option>
          ))}
        </select>
        {isShared && (
          <fieldset className="segments" aria-label={t("Whose cases")}>
            <button
              type="button"
              aria-pressed={filter.whose === ""}
              onClick={() => setFilter({ ...filter, whose: "" })}
            >
              {t("All")}
            </button>
            <button
              type="button"
              aria-pressed={filter.whose === "mine"}
              onClick={() => setFilter({ ...filter, whose: "mine" })}
            >
              {t("Mine")}
            </button>
          </fieldset>
        )}
        {lead && people && (
          <select aria-label={t("Filter by assignee")} {...bind("whose")}>
            <option value={filter.whose === "mine" ? "mine" : ""}>{t("Any assignee")}</option>
            {people.map((name) => (
              <option key={name} value={`@${name}`}>
                {name}
              </option>
            ))}
          </select>
        )}
      </search>
      <div className="case-scroll">
        <ErrorNotice error={explain(exporting.error)} />
        {(!cases || list.error) && <Pending query={list} />}
        {cases?.length === 0 && (
          <div className="empty">
            <Inbox />
            {Object.values(filter).some(Boolean) ? (
              <>
                <p>{t("No case matches.")}</p>
                <button type="button" className="button small" onClick={() => setFilter(NO_FILTER)}>
                  {t("Clear the filters")}
                </button>
              </>
            ) : (
              <p>{t("No cases yet. Each one that you start is kept here.")}</p>
            )}
          </div>
        )}
        <ul>
          {cases?.map(({ id, title, status, team, updatedAt, assignee, waitingActions }) => (
            <li key={id}>
              <Link href={`/cases/${id}`} aria-current={path === `/cases/${id}` && "page"} onClick={onChoose}>
                <span className="case-title" title={title} lang={languageTag(title)}>
                  {title}
                </span>
                <StatusBadge status={status} />
                <span className="hint">{dotted(teamTitle(team), briefMoment(updatedAt))}</span>
                {(assignee || waitingActions > 0) && (
                  <span className="row hint case-more">
                    {waitingActions > 0 && (
                      <span className="badge" data-tone="warn">
                        {t("{{count, number}} actions to approve", { count: waitingActions })}
                      </span>
                    )}
                    {assignee && <span className="name">{t("Assignee: {{name}}", { name: assignee })}</span>}
                  </span>
                )}
              </Link>
            </li>
          ))}
        </ul>
        {list.hasNextPage && (
          <button type="button" className="button quiet" onClick={() => list.fetchNextPage()}>
            {t("Show older cases")}
          </button>
        )}
      </div>
    </nav>
  );
}
