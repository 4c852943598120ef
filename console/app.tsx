import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense, useLayoutEffect } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { useTranslation } from "react-i18next";
import { Route, Switch, useLocation } from "wouter";
import { hasCode } from "./api/call-api.ts";
import { statusQuery } from "./api/queries.ts";
import { HomePage } from "./ask/home-page.tsx";
import { t } from "./i18n/translate.ts";
import { Missing } from "./shell/missing.tsx";
import { Shell } from "./shell/shell.tsx";
import { TokenForm } from "./shell/token-form.tsx";
import { Loading, Pending } from "./ui/page.tsx";

const CasePage = lazy(async () => ({ default: (await import("./case/case-page.tsx")).CasePage }));
const TeamsPage = lazy(async () => ({ default: (await import("./editor/teams-page.tsx")).TeamsPage }));
const TeamPage = lazy(async () => ({ default: (await import("./editor/team-page.tsx")).TeamPage }));
const NewTeamPage = lazy(async () => ({ default: (await import("./editor/new-team-page.tsx")).NewTeamPage }));

const BatchPage = lazy(async () => ({ default: (await import("./batch/batch-page.tsx")).BatchPage }));
const ReportPage = lazy(async () => ({ default: (await import("./report/report-page.tsx")).ReportPage }));
const HistoryPage = lazy(async () => ({ default: (await import("./history/history.tsx")).HistoryPage }));

export function App() {
  const status = useQuery(statusQuery);
  const [location] = useLocation();
  const { language } = useTranslation().i18n;
  useLayoutEffect(() => document.documentElement.setAttribute("lang", language), [language]);
  if (hasCode(status.error, "unauthorized")) return <TokenForm />;
  if (!status.data) {
    return (
      <main className="gate">
        <Pending query={status} />
      </main>
    );
  }
  return (
    <Shell status={status.data}>
      {/* The key redraws the page when the language changes. Typed text is kept in drafts, so it survives. */}
      <ErrorBoundary
        key={language}
        resetKeys={[location]}
        fallback={<Missing title={t("This page could not be shown")} reload />}
      >
        <Suspense fallback={<Loading />}>
          <Switch>
            <Route path="/">
              <HomePage model={status.data.model} />
            </Route>
            <Route path="/cases/:id">{({ id }) => <CasePage key={id} id={id} />}</Route>
            <Route path="/teams">
              <TeamsPage canCreate={status.data.canCreateTeams} />
            </Route>
            <Route path="/batch">
              <BatchPage />
            </Route>
            <Route path="/report">
              <ReportPage />
            </Route>
            <Route path="/history">
              {status.data.lead ? <HistoryPage /> : <Missing title={t("This page is for leads")} />}
            </Route>
            <Route path="/new-team">
              {status.data.lead ? <NewTeamPage /> : <Missing title={t("This page is for leads")} />}
            </Route>
            <Route path="/teams/:name" nest>
              {({ name }) => <TeamPage key={name} name={name} canCreate={status.data.canCreateTeams} />}
            </Route>
            <Missing title={t("There is no such page")} />
          </Switch>
        </Suspense>
      </ErrorBoundary>
    </Shell>
  );
}
