import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { Trans } from "react-i18next";
import { descriptionOf } from "../../contracts/labels.ts";
import { teamsQuery } from "../api/queries.ts";
import { useDraft } from "../drafts/use-draft.ts";
import { language, t } from "../i18n/translate.ts";
import { Avatar } from "../ui/avatar.tsx";
import { BrokenTeamNotice, Notice } from "../ui/notice.tsx";
import { Pending, useTitle } from "../ui/page.tsx";
import { shownTitle } from "../ui/words.ts";
import { NewCaseForm, NO_CASE } from "./new-case-form.tsx";

/** Where the browser keeps the team that was chosen last. */
export const TEAM_KEY = "plenum-team";
const MOST_AVATARS = 5;

function NoModelNotice() {
  return (
    <Notice tone="warn" title={t("No model is set")}>
      <p>
        <Trans
          i18nKey="Specialists will lay out their evidence, with no stance, review or summary. To add a model, put this line in <file/> and start Plenum again:"
          components={{ file: <code>.env</code> }}
        />
      </p>
      <p>
        <code className="setting">PLENUM_MODEL=embedded</code>
      </p>
      <p className="hint">
        <Trans
          i18nKey="It downloads a small model once (about 2 GB), and runs it on this machine. For a model server, set <url/> and <model/> instead."
          components={{ url: <code>OPENAI_BASE_URL</code>, model: <code>OPENAI_MODEL</code> }}
        />
      </p>
    </Notice>
  );
}

export function HomePage({ model }: { model: string | null }) {
  useTitle(t("New case"));
  const query = useQuery(teamsQuery);
  const form = useDraft("new case", t("A new case"), NO_CASE, ["choices", "encoding"]);
  const [chosen, setChosen] = useState(localStorage.getItem(TEAM_KEY));
  const [settled, setSettled] = useState(false);
  const teams = query.data?.filter((team) => team.error === null) ?? [];
  const team = teams.find(({ name }) => name === chosen);
  // The page picks a team only when it opens. If that team breaks later, the request must not silently go to another.
  if (!settled && teams[0]) {
    setSettled(true);
    const listed = query.data?.some(({ name }) => name === chosen);
    if (chosen === null || (!listed && !form.dirty)) setChosen(teams[0].name);
  }
  useEffect(() => void (chosen && localStorage.setItem(TEAM_KEY, chosen)), [chosen]);

  function choose(name: string) {
    setChosen(name);
    // This clears any error from sending to the previous team.
    form.change({});
  }

  return (
    <div className="page narrow home">
      <header>
        <h1>{t("Put a question to a team")}</h1>
        <p className="muted">
          {t("Each specialist answers from evidence. You see their sources, and where they disagree.")}
        </p>
      </header>
      {model === null && <NoModelNotice />}
      {!query.data && <Pending query={query} />}
      {query.data?.map((team) => team.error && <BrokenTeamNotice key={team.name} team={team} />)}
      <fieldset className="tiles" aria-label={t("Team")} disabled={form.sending}>
        {teams.map((option) => (
          <label key={option.name} className="card tile">
            <input type="radio" name="team" checked={option === team} onChange={() => choose(option.name)} />
            <strong>{shownTitle(option)}</strong>
            <span className="muted clamp">{descriptionOf(option, language())}</span>
            <span className="row hint">
              <span className="avatars">
                {option.agents.slice(0, MOST_AVATARS).map((name) => (
                  <Avatar key={name} name={name} team={option} />
                ))}
              </span>
              {t("{{count, number}} specialists", { count: option.agents.length })}
            </span>
          </label>
        ))}
      </fieldset>
      {chosen && query.data && !team && (
        <Notice tone="warn" role="status">
          <p>
            {t(
              "You chose the team “{{team}}”, which cannot take a case now. Choose another, or wait until it is back.",
              { team: chosen },
            )}
          </p>
        </Notice>
      )}
      {query.data && <NewCaseForm team={team} form={form} />}
    </div>
  );
}
