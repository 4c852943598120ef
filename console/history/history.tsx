import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import type { Act, AuditEntry, AuditPage } from "../../contracts/audit.ts";
import type { Case } from "../../contracts/case.ts";
import { readApi } from "../api/call-api.ts";
import { fieldLabel } from "../drafts/field-label.ts";
import { t } from "../i18n/translate.ts";
import { dotted, moment } from "../ui/format.ts";
import { Pending, useTitle } from "../ui/page.tsx";
import { TeamOptions } from "../ui/team-options.tsx";
import { personName, useTeams, useTeamTitle, type Words, wordsFor } from "../ui/words.ts";

function deedOf({ act, details }: AuditEntry, words: Words): string {
  const { verdict = "", assignee, tool = "", specialist = "", name, fields = [], files = [] } = details;
  const role = words.role(specialist);
  const deeds: Record<Act, string> = {
    "case.followed_up": t("Followed up"),
    "case.decided": t("Decided: {{verdict}}", { verdict: words.label(verdict) }),
    "case.assigned": assignee ? t("Assigned to {{name}}", { name: assignee }) : t("Removed the assignee"),
    "case.renamed": t("Renamed the case"),
    "case.held": t("Put the case on hold"),
    "case.resumed": t("Resumed the case"),
    "case.canceled": t("Canceled the case"),
    "case.deleted": t("Deleted the case"),
    "action.approved": t("Approved the action “{{tool}}”", { tool: words.label(tool) }),
    "action.rejected": t("Rejected the action “{{tool}}”", { tool: words.label(tool) }),
    "team.created": t("Created the team"),
    "team.changed": t("Changed the settings"),
    "team.renamed": t("Changed the team's ID"),
    "team.deleted": t("Deleted the team"),
    "specialist.added": t("Added the specialist {{role}}", { role }),
    "specialist.changed": t("Changed the specialist {{role}}", { role }),
    "specialist.deleted": t("Deleted the specialist {{role}}", { role }),
    "document.added": t("Uploaded documents for {{role}}", { role }),
    "document.removed": t("Removed a document from {{role}}", { role }),
  };
  return dotted(deeds[act], fields.map(fieldLabel).join(", "), files.join(", "), name);
}

/** Who did what, newest first. The list is read again when `version` changes. */
function Entries({ query, version }: { query: Record<string, string>; version?: string }) {
  const teams = useTeams();
  const teamTitle = useTeamTitle();
  const list = useInfiniteQuery({
    queryKey: ["audit", query, version],
    queryFn: ({ pageParam: cursor, signal }) => readApi<AuditPage>(["audit"], { query: { ...query, cursor }, signal }),
    initialPageParam: "",
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
  });
  const entries = list.data?.pages.flatMap((page) => page.entries);
  if (!entries) return <Pending query={list} />;
  if (entries.length === 0) return <p className="muted">{t("Nothing has been recorded yet.")}</p>;
  return (
    <>
      <ol className="card list entries">
        {entries.map((entry, position) => (
          <li key={position}>
            <strong>{personName(entry.by)}</strong>
            <span className="grow">
              {deedOf(entry, wordsFor(teams?.find(({ name }) => name === entry.team) ?? {}))}
            </span>
            {!query.case && (
              <span className="hint">
                {teamTitle(entry.team)}
                {entry.case && (
                  <>
                    {" "}
                    · <Link href={`/cases/${entry.case}`}>{t("Case {{id}}", { id: entry.case.slice(0, 8) })}</Link>
                  </>
                )}
              </span>
            )}
            <time className="hint" dateTime={entry.at}>
              {moment(entry.at)}
            </time>
          </li>
        ))}
      </ol>
      {list.hasNextPage && (
        <button type="button" className="button quiet" onClick={() => list.fetchNextPage()}>
          {t("Show older entries")}
        </button>
      )}
    </>
  );
}

export function CaseHistory({ current: { id, updatedAt, waitingActions } }: { current: Case }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="tasks screen-only" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t("Who did what")}</summary>
      {open && <Entries query={{ case: id }} version={`${updatedAt} ${waitingActions}`} />}
    </details>
  );
}

/** Only leads can open this page. */
export function HistoryPage() {
  useTitle(t("History"));
  const [team, setTeam] = useState("");
  return (
    <div className="page editor">
      <header className="row">
        <div>
          <h1>{t("History")}</h1>
          <p className="muted">
            {t(
              "This shows who decided, assigned, approved, deleted or edited what. An entry is kept even if its case is deleted.",
            )}
          </p>
        </div>
        <select
          className="push fitted"
          aria-label={t("Filter by team")}
          value={team}
          onChange={(event) => setTeam(event.target.value)}
        >
          <option value="">{t("Any team")}</option>
          <TeamOptions />
        </select>
      </header>
      <Entries query={{ team }} />
    </div>
  );
}
