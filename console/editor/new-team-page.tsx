import { useQuery } from "@tanstack/react-query";
import { Link, useLocation } from "wouter";
import type { NewTeam, TeamView } from "../../contracts/api.ts";
import { writeApi } from "../api/call-api.ts";
import { teamsQuery } from "../api/queries.ts";
import { useDraft } from "../drafts/use-draft.ts";
import { t } from "../i18n/translate.ts";
import { Labelled, SendForm } from "../ui/fields.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { useTitle } from "../ui/page.tsx";
import { shownTitle } from "../ui/words.ts";
import { showTeam, TITLE_INPUT } from "./edit-team.ts";

export function NewTeamPage() {
  useTitle(t("New team"));
  const [, navigate] = useLocation();
  const originals = useQuery(teamsQuery).data?.filter((team) => team.error === null && team.origin !== "code");
  const blank = { name: "", copyOf: "", description: "", role: "", roleDescription: "", prompt: "" };
  const form = useDraft("new team", t("A new team"), blank, ["copyOf"]);
  const { name, copyOf, description, role, roleDescription, prompt } = form.values;

  function send() {
    const start = copyOf ? { copyOf } : { specialists: [{ title: role, description: roleDescription, prompt }] };
    const body: NewTeam = { title: name, description, ...start };
    form.send({
      send: (key) => writeApi<TeamView>(key, ["teams"], { body }).then(showTeam),
      onDone: (team) => navigate(`/teams/${team.name}`, { replace: true }),
    });
  }

  return (
    <div className="page narrow">
      <header>
        <h1>{t("New team")}</h1>
        <p className="muted">{t("You can add more specialists, documents and peer review afterwards.")}</p>
      </header>
      <SendForm className="card form" onSend={send}>
        <fieldset className="fields" disabled={form.sending}>
          <div className="pair">
            <Labelled label={t("Team name")} hint={t("In any language.")}>
              <input {...form.bind("name")} placeholder={t("Contracts")} {...TITLE_INPUT} />
            </Labelled>
            <Labelled label={t("Start from")} hint={t("A copy brings the team's specialists, tools and documents.")}>
              <select {...form.bind("copyOf")}>
                <option value="">{t("One new specialist")}</option>
                {originals?.map((team) => (
                  <option key={team.name} value={team.name}>
                    {t("A copy of {{team}}", { team: shownTitle(team) })}
                  </option>
                ))}
              </select>
            </Labelled>
          </div>
          <Labelled label={t("What the team does")}>
            <input
              {...form.bind("description")}
              placeholder={t("Reviews a supplier contract before it is signed.")}
              required
            />
          </Labelled>
          {!copyOf && (
            <>
              <h2>{t("Its first specialist")}</h2>
              <Labelled label={t("Specialist name")}>
                <input {...form.bind("role")} placeholder={t("Legal")} {...TITLE_INPUT} />
              </Labelled>
              <Labelled label={t("What the specialist does")}>
                <input
                  {...form.bind("roleDescription")}
                  placeholder={t("Checks liability, termination and governing law.")}
                  required
                />
              </Labelled>
              <Labelled label={t("Prompt")}>
                <textarea
                  {...form.bind("prompt")}
                  className="tall"
                  placeholder={t("You are a commercial lawyer…")}
                  required
                />
              </Labelled>
            </>
          )}
        </fieldset>
        <ErrorNotice error={form.error} />
        <div className="row end">
          <Link href="/teams" className="button">
            {t("Go back")}
          </Link>
          <button type="submit" className="button primary" aria-disabled={form.sending}>
            {t("Create the team")}
          </button>
        </div>
      </SendForm>
    </div>
  );
}
