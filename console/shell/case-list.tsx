import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Inbox, Search } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import type { CasePage } from "../../contracts/case-requests.ts";
import { languageTag } from "../../contracts/language.ts";
import { readApi } from "../api/call-api.ts";
import { teamsQuery } from "../api/queries.ts";
import { t } from "../i18n/translate.ts";
import { briefMoment, dotted } from "../ui/format.ts";
import { Pending } from "../ui/page.tsx";
import { StatusBadge, statuses } from "../ui/status-badge.tsx";
import { useTeamTitle } from "../ui/words.ts";

const REFRESH_MS = 5000;
const NO_FILTER = { q: "", status: "", team: "" };

export function CaseList({ onChoose }: { onChoose(): void }) {
  const [path] = useLocation();
  const [filter, setFilter] = useState(NO_FILTER);
  const teams = useQuery(teamsQuery);
  const teamTitle = useTeamTitle();
  const list = useInfiniteQuery({
    queryKey: ["cases", filter],
    queryFn: ({ pageParam: cursor, signal }) =>
      readApi<CasePage>(["cases"], {
        query: { ...filter, q: filter.q.trim(), cursor },
        signal,
      }),
    initialPageParam: "",
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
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
        <select aria-label={t("Filter by status")} {...bind("status")}>
          <option value="">{t("Any status")}</option>
          {Object.entries(statuses()).map(([status, { label }]) => (
            <option key={status} value={status}>
              {label}
            </option>
          ))}
        </select>
        <select aria-label={t("Filter by team")} {...bind("team")}>
          <option value="">{t("Any team")}</option>
          {teams.data?.map(({ name }) => (
            <option key={name} value={name}>
              {teamTitle(name)}
            </option>
          ))}
        </select>
      </search>
      <div className="case-scroll">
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
          {cases?.map(({ id, title, status, team, updatedAt }) => (
            <li key={id}>
              <Link href={`/cases/${id}`} aria-current={path === `/cases/${id}` && "page"} onClick={onChoose}>
                <span className="case-title" title={title} lang={languageTag(title)}>
                  {title}
                </span>
                <StatusBadge status={status} />
                <span className="hint">{dotted(teamTitle(team), briefMoment(updatedAt))}</span>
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
