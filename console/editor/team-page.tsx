import { useQuery } from "@tanstack/react-query";
import { Pencil, Plus, Settings2, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Trans } from "react-i18next";
import { Link, Route, Switch, useLocation } from "wouter";
import type { TeamView } from "../../contracts/api.ts";
import { hasCode, writeApi } from "../api/call-api.ts";
import { queryClient, refreshCaseList, teamQuery, teamsQuery, useStatus } from "../api/queries.ts";
import { Graph } from "../graph/graph.tsx";
import { t } from "../i18n/translate.ts";
import { Missing } from "../shell/missing.tsx";
import { Avatar } from "../ui/avatar.tsx";
import { Confirm } from "../ui/confirm.tsx";
import { Notice } from "../ui/notice.tsx";
import { Pending, useTitle } from "../ui/page.tsx";
import { ShownTeam, shownTitle, wordsFor } from "../ui/words.ts";
import { editTeam, nameInput, retitled, TITLE_INPUT } from "./edit-team.ts";
import { IdLine } from "./id-line.tsx";
import { RoleDocuments } from "./role-documents.tsx";
import { RoleForm } from "./role-form.tsx";
import { SettingsForm } from "./settings-form.tsx";

function Tab({ href, children }: { href: string; children: ReactNode }) {
  const [path] = useLocation();
  return (
    <Link href={href} aria-current={path === href && "page"}>
      {children}
    </Link>
  );
}

/** Only a team with a folder of its own is `movable`: it can take another ID, or be deleted. */
function TeamActions({ team, movable }: { team: TeamView; movable: boolean }) {
  const title = shownTitle(team);
  const { name, version, replacesBuiltIn } = team;
  const [, navigate] = useLocation();
  const [asking, setAsking] = useState<"rename" | "id" | "delete" | null>(null);
  const close = () => setAsking(null);
  const builtInReturns = replacesBuiltIn && <p>{t("The built-in team “{{team}}” comes back.", { team: name })}</p>;
  return (
    <>
      <span className="row push">
        {movable && <IdLine name={name} onChange={() => setAsking("id")} />}
        <button type="button" className="button small" onClick={() => setAsking("rename")}>
          <Pencil /> {t("Rename the team")}
        </button>
        {movable && (
          <button type="button" className="button small" onClick={() => setAsking("delete")}>
            <Trash2 /> {t("Delete the team")}
          </button>
        )}
      </span>
      {asking === "rename" && (
        <Confirm
          id={`rename team ${name}`}
          title={t("Rename the team {{team}}", { team: title })}
          label={t("Rename")}
          input={{ ...TITLE_INPUT, "aria-label": t("New name"), value: title }}
          send={(key, text) => editTeam(key, team, { path: [], method: "PATCH", body: retitled(team, text) })}
          onClose={close}
        />
      )}
      {asking === "id" && (
        <Confirm
          id={`team id ${name}`}
          title={t("Change the ID")}
          label={t("Save")}
          input={{ ...nameInput(), "aria-label": t("New ID"), value: name }}
          send={(key, name) => editTeam(key, team, { path: ["rename"], body: { name } })}
          onDone={(renamed) => {
            void refreshCaseList();
            navigate(`~/teams/${renamed.name}`, { replace: true });
          }}
          onClose={close}
        >
          <p className="muted">
            {nameInput().title} {t("Its cases move with it. Programs that call it must be given the new ID.")}
          </p>
          {builtInReturns}
        </Confirm>
      )}
      {asking === "delete" && (
        <Confirm
          id={`delete team ${name}`}
          title={t("Delete the team {{team}}?", { team: title })}
          label={t("Delete the team")}
          send={(key) =>
            writeApi(key, ["teams", name], { method: "DELETE", query: { version } }).finally(
              () => void queryClient.invalidateQueries(teamsQuery),
            )
          }
          onDone={() => navigate("~/teams", { replace: true })}
          onClose={close}
        >
          <p>
            <Trans
              i18nKey="Its folder, with its specialists and documents, moves to <folder/> on the server. Its cases stay."
              components={{ folder: <code>teams/.deleted</code> }}
            />
          </p>
          {builtInReturns}
        </Confirm>
      )}
    </>
  );
}

export function TeamPage({ name, canCreate }: { name: string; canCreate: boolean }) {
  const query = useQuery(teamQuery(name));
  const team = query.data;
  const title = shownTitle(team ?? { name });
  const { lead } = useStatus();
  const editable = lead && team?.origin !== "code";
  useTitle(t("{{team}} team", { team: title }));
  if (hasCode(query.error, "unknown_team"))
    return <Missing title={t("There is no such team")} detail={t("It may have been renamed or deleted.")} />;
  return (
    <div className="page editor">
      <header className="row">
        <div>
          <Link href="~/teams" className="hint">
            {t("Teams")}
          </Link>
          <h1>{title}</h1>
        </div>
        {team && editable && <TeamActions team={team} movable={canCreate && team.origin === "folder"} />}
      </header>
      {(!team || query.error) && <Pending query={query} />}
      {!lead && (
        <Notice tone="info">
          <p>{t("Only a lead can change a team. You can read how it is set up.")}</p>
        </Notice>
      )}
      {lead && team && team.origin !== "folder" && (
        <Notice tone="info">
          {team.origin === "code" ? (
            <p>{t("This team is defined in code, so it can only be changed there.")}</p>
          ) : (
            <p>
              <Trans
                i18nKey="This team is built in. Your first change copies it to <folder/>, and the copy is used from then on."
                components={{ folder: <code>{team.savedIn}</code> }}
              />
            </p>
          )}
        </Notice>
      )}
      {team && (
        <div className="editor-body">
          <nav className="tabs" aria-label={t("Parts of the team")}>
            <Tab href="/">
              <Settings2 /> {t("Settings")}
            </Tab>
            {team.agents.map((agent) => (
              <Tab key={agent} href={`/roles/${agent}`}>
                <Avatar name={agent} team={team} /> {wordsFor(team).role(agent)}
              </Tab>
            ))}
            {editable && (
              <Tab href="/new-role">
                <Plus /> {t("Add a specialist")}
              </Tab>
            )}
          </nav>
          <fieldset className="stack team-parts" disabled={!editable}>
            <Switch>
              <Route path="/">
                <SettingsForm team={team} />
                <section className="card graph-card">
                  <div className="card-head">
                    <h2>{t("How a case runs")}</h2>
                    <span className="hint">{t("As saved")}</span>
                  </div>
                  <ShownTeam value={team}>
                    <Graph drawing={team.graph} team={team} />
                  </ShownTeam>
                </section>
              </Route>
              <Route path="/new-role">
                <RoleForm key="" team={team} />
              </Route>
              {team.specialists.map((role) => (
                <Route key={role.name} path={`/roles/${role.name}`}>
                  <RoleForm key={role.name} team={team} role={role} />
                  {!role.remote && <RoleDocuments key={`${role.name} documents`} team={team} role={role} />}
                </Route>
              ))}
              <Missing title={t("There is no such specialist")} detail={t("It may have been renamed or deleted.")} />
            </Switch>
          </fieldset>
        </div>
      )}
    </div>
  );
}
