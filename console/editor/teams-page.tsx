import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { Link } from "wouter";
import { descriptionOf } from "../../contracts/labels.ts";
import { teamsQuery } from "../api/queries.ts";
import { language, t } from "../i18n/translate.ts";
import { Avatar } from "../ui/avatar.tsx";
import { dotted } from "../ui/format.ts";
import { BrokenTeamNotice } from "../ui/notice.tsx";
import { Pending, useTitle } from "../ui/page.tsx";
import { shownTitle, wordsFor } from "../ui/words.ts";

export function TeamsPage({ canCreate }: { canCreate: boolean }) {
  useTitle(t("Teams"));
  const query = useQuery(teamsQuery);
  return (
    <div className="page narrow">
      <header className="row">
        <div>
          <h1>{t("Teams")}</h1>
          <p className="muted">{t("A change applies from the next turn. Past turns keep the team that they had.")}</p>
        </div>
        {canCreate && (
          <Link href="/new-team" className="button primary push">
            <Plus /> {t("New team")}
          </Link>
        )}
      </header>
      {!query.data && <Pending query={query} />}
      <div className="stack">
        {query.data?.map((team) =>
          team.error ? (
            <BrokenTeamNotice key={team.name} team={team} />
          ) : (
            <Link key={team.name} href={`/teams/${team.name}`} className="card tile">
              <span className="row">
                <strong>{shownTitle(team)}</strong>
                <span className="hint push">
                  {dotted(
                    team.origin === "built_in" && t("Built in"),
                    team.review && t("Peer review, {{count, number}} rounds", { count: team.rounds }),
                    team.decision && t("A person decides"),
                  )}
                </span>
              </span>
              <span className="muted">{descriptionOf(team, language())}</span>
              <span className="row">
                {team.agents.map((name) => (
                  <span key={name} className="member">
                    <Avatar name={name} team={team} />
                    {wordsFor(team).role(name)}
                  </span>
                ))}
              </span>
            </Link>
          ),
        )}
      </div>
    </div>
  );
}
