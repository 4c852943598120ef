import { useQuery } from "@tanstack/react-query";
import { Link, useLocation } from "wouter";
import type { NewTeam, TeamView } from "../../contracts/api.ts";
import { writeApi } from "../api/call-api.ts";
import { teamsQuery } from "../api/queries.ts";
import { useDraft } from "../drafts/use-draft.ts";
import { Labelled, SendForm } from "../ui/fields.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { useTitle } from "../ui/page.tsx";
import { NAME_INPUT, showTeam } from "./edit-team.ts";

export function NewTeamPage() {
  useTitle("New team");
  const [, navigate] = useLocation();
  const originals = useQuery(teamsQuery).data?.filter((team) => team.error === null && team.origin !== "code");
  const blank = { name: "", copyOf: "", description: "", role: "", roleDescription: "", prompt: "" };
  const form = useDraft("new team", "A new team", blank, ["copyOf"]);
  const { name, copyOf, description, role, roleDescription, prompt } = form.values;

  function send() {
    const start = copyOf ? { copyOf } : { specialists: [{ name: role, description: roleDescription, prompt }] };
    const body: NewTeam = { name, description, ...start };
    form.send({
      send: (key) => writeApi<TeamView>(key, ["teams"], { body }).then(showTeam),
      onDone: () => navigate(`/teams/${name}`, { replace: true }),
    });
  }

  return (
    <div className="page narrow">
      <header>
        <h1>New team</h1>
        <p className="muted">You can add more roles, documents and peer review afterwards.</p>
      </header>
      <SendForm className="card form" onSend={send}>
        <fieldset className="fields" disabled={form.sending}>
          <div className="pair">
            <Labelled label="Team name" hint={NAME_INPUT.title}>
              <input {...form.bind("name")} placeholder="contracts" {...NAME_INPUT} />
            </Labelled>
            <Labelled label="Start from" hint="A copy brings the team's roles, tools and documents.">
              <select {...form.bind("copyOf")}>
                <option value="">One new role</option>
                {originals?.map(({ name }) => (
                  <option key={name} value={name}>
                    A copy of {name}
                  </option>
                ))}
              </select>
            </Labelled>
          </div>
          <Labelled label="What the team does">
            <input
              {...form.bind("description")}
              placeholder="Reviews a supplier contract before it is signed."
              required
            />
          </Labelled>
          {!copyOf && (
            <>
              <h2>Its first role</h2>
              <Labelled label="Role name">
                <input {...form.bind("role")} placeholder="legal" {...NAME_INPUT} />
              </Labelled>
              <Labelled label="What the role does">
                <input
                  {...form.bind("roleDescription")}
                  placeholder="Checks liability, termination and governing law."
                  required
                />
              </Labelled>
              <Labelled label="Prompt">
                <textarea
                  {...form.bind("prompt")}
                  className="tall"
                  placeholder="You are a commercial lawyer…"
                  required
                />
              </Labelled>
            </>
          )}
        </fieldset>
        <ErrorNotice error={form.error} />
        <div className="row end">
          <Link href="/teams" className="button">
            Go back
          </Link>
          <button type="submit" className="button primary" aria-disabled={form.sending}>
            Create the team
          </button>
        </div>
      </SendForm>
    </div>
  );
}
