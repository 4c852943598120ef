import { useQuery } from "@tanstack/react-query";
import { Plus, Settings2 } from "lucide-react";
import type { ReactNode } from "react";
import { Link, Route, Switch, useLocation } from "wouter";
import { hasCode } from "../api/call-api.ts";
import { teamQuery } from "../api/queries.ts";
import { Graph } from "../graph/graph.tsx";
import { Missing } from "../shell/missing.tsx";
import { Avatar } from "../ui/avatar.tsx";
import { labelOf } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Pending, useTitle } from "../ui/page.tsx";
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

export function TeamPage({ name }: { name: string }) {
  useTitle(`${labelOf(name)} team`);
  const query = useQuery(teamQuery(name));
  const team = query.data;
  if (hasCode(query.error, "unknown_team"))
    return <Missing title="There is no such team" detail="It may have been renamed or deleted." />;
  return (
    <div className="page editor">
      <header>
        <Link href="~/teams" className="hint">
          Teams
        </Link>
        <h1>{labelOf(name)}</h1>
      </header>
      {(!team || query.error) && <Pending query={query} />}
      {team && team.origin !== "folder" && (
        <Notice tone="info">
          {team.origin === "code" ? (
            <p>This team is defined in code, so it can only be changed there.</p>
          ) : (
            <p>
              This team is built in. Your first change copies it to <code>./teams/{name}</code>, and the copy is used
              from then on.
            </p>
          )}
        </Notice>
      )}
      {team && (
        <div className="editor-body">
          <nav className="tabs" aria-label="Parts of the team">
            <Tab href="/">
              <Settings2 /> Settings
            </Tab>
            {team.agents.map((agent) => (
              <Tab key={agent} href={`/roles/${agent}`}>
                <Avatar name={agent} team={team} /> {labelOf(agent)}
              </Tab>
            ))}
            {team.origin !== "code" && (
              <Tab href="/new-role">
                <Plus /> Add a role
              </Tab>
            )}
          </nav>
          <fieldset className="stack" disabled={team.origin === "code"}>
            <Switch>
              <Route path="/">
                <SettingsForm team={team} />
                <section className="card graph-card">
                  <div className="card-head">
                    <h2>How a case runs</h2>
                    <span className="hint">As saved</span>
                  </div>
                  <Graph drawing={team.graph} team={team} />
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
              <Missing title="There is no such role" detail="It may have been renamed or deleted." />
            </Switch>
          </fieldset>
        </div>
      )}
    </div>
  );
}
