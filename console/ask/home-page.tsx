import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { teamsQuery } from "../api/queries.ts";
import { useDraft } from "../drafts/use-draft.ts";
import { Avatar } from "../ui/avatar.tsx";
import { count, labelOf } from "../ui/format.ts";
import { BrokenTeamNotice, Notice } from "../ui/notice.tsx";
import { Pending, useTitle } from "../ui/page.tsx";
import { NewCaseForm, NO_CASE } from "./new-case-form.tsx";

const TEAM_KEY = "plenum-team";
const MOST_AVATARS = 5;

export function HomePage({ model }: { model: string | null }) {
  useTitle("New case");
  const query = useQuery(teamsQuery);
  const form = useDraft("new case", "A new case", NO_CASE, ["choices", "encoding"]);
  const [chosen, setChosen] = useState(localStorage.getItem(TEAM_KEY));
  const [settled, setSettled] = useState(false);
  const teams = query.data?.filter((team) => team.error === null) ?? [];
  const team = teams.find(({ name }) => name === chosen);
  // The page picks a team only as it opens. Later, a request must not go to another because its own team broke.
  if (!settled && teams[0]) {
    setSettled(true);
    const listed = query.data?.some(({ name }) => name === chosen);
    if (chosen === null || (!listed && !form.dirty)) setChosen(teams[0].name);
  }
  useEffect(() => void (chosen && localStorage.setItem(TEAM_KEY, chosen)), [chosen]);

  function choose(name: string) {
    setChosen(name);
    // What became of a send to the other team does not concern this one.
    form.change({});
  }

  return (
    <div className="page narrow home">
      <header>
        <h1>Put a question to a team</h1>
        <p className="muted">Each specialist answers from evidence. You see their sources, and where they disagree.</p>
      </header>
      {model === null && (
        <Notice tone="warn" title="No model is set">
          <p>
            Specialists will lay out their evidence, with no stance, review or summary. To add a model, set{" "}
            <code>OPENAI_BASE_URL</code> and <code>OPENAI_MODEL</code> in <code>.env</code>, and start Plenum again.
          </p>
        </Notice>
      )}
      {!query.data && <Pending query={query} />}
      {query.data?.map((team) => team.error && <BrokenTeamNotice key={team.name} team={team} />)}
      <fieldset className="tiles" aria-label="Team" disabled={form.sending}>
        {teams.map((option) => (
          <label key={option.name} className="card tile">
            <input type="radio" name="team" checked={option === team} onChange={() => choose(option.name)} />
            <strong>{labelOf(option.name)}</strong>
            <span className="muted clamp">{option.description}</span>
            <span className="row hint">
              <span className="avatars">
                {option.agents.slice(0, MOST_AVATARS).map((name) => (
                  <Avatar key={name} name={name} team={option} />
                ))}
              </span>
              {count(option.agents.length, "role")}
            </span>
          </label>
        ))}
      </fieldset>
      {chosen && query.data && !team && (
        <Notice tone="warn" role="status">
          <p>You chose the team “{chosen}”, which cannot take a case now. Choose another, or wait until it is back.</p>
        </Notice>
      )}
      {query.data && <NewCaseForm team={team} form={form} />}
    </div>
  );
}
