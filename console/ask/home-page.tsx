import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { teamsQuery } from "../api/queries.ts";
import { Avatar } from "../ui/avatar.tsx";
import { BrokenTeamNotice } from "../ui/broken-team-notice.tsx";
import { count, labelOf } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Pending } from "../ui/page-states.tsx";
import { useTitle } from "../ui/use-title.ts";
import { NewCaseForm } from "./new-case-form.tsx";

const TEAM_KEY = "plenum-team";
const MOST_AVATARS = 5;

export function HomePage({ model }: { model: string | null }) {
  useTitle("New case");
  const query = useQuery(teamsQuery);
  const [chosen, setChosen] = useState(localStorage.getItem(TEAM_KEY));
  const teams = query.data?.filter((team) => team.error === null) ?? [];
  const team = teams.find(({ name }) => name === chosen) ?? teams[0];
  const choose = (name: string) => {
    localStorage.setItem(TEAM_KEY, name);
    setChosen(name);
  };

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
      <fieldset className="tiles" aria-label="Team">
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
      {team && <NewCaseForm key={team.name} team={team} />}
    </div>
  );
}
