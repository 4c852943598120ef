import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import type { NewTeam } from "../../contracts/api.ts";
import { teamsQuery } from "../api/queries.ts";
import { Labelled } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { useTitle } from "../ui/use-title.ts";
import { editTeam } from "./edit-team.ts";
import { NAME_INPUT } from "./name-input.ts";

export function NewTeamPage() {
  useTitle("New team");
  const [, navigate] = useLocation();
  const [copyOf, setCopyOf] = useState("");
  const teams = useQuery(teamsQuery).data?.filter((team) => team.error === null && team.origin !== "code");
  const { mutate, isPending, error } = useMutation({
    mutationFn(form: FormData) {
      const text = (name: string) => String(form.get(name));
      const role = { name: text("role"), description: text("duty"), prompt: text("prompt") };
      const start = copyOf ? { copyOf } : { specialists: [role] };
      const body: NewTeam = { name: text("name"), description: text("description"), ...start };
      return editTeam([], { method: "POST", body });
    },
    onSuccess: ({ name }) => navigate(`/teams/${name}`, { replace: true }),
  });

  return (
    <div className="page narrow">
      <header>
        <h1>New team</h1>
        <p className="muted">You can add more roles, documents and peer review afterwards.</p>
      </header>
      <Form className="card form" onSend={mutate}>
        <div className="pair">
          <Labelled label="Team name" hint={NAME_INPUT.title}>
            <input name="name" placeholder="contracts" {...NAME_INPUT} />
          </Labelled>
          <Labelled label="Start from" hint="A copy brings the team's roles, tools and documents.">
            <select value={copyOf} onChange={(event) => setCopyOf(event.target.value)}>
              <option value="">One new role</option>
              {teams?.map(({ name }) => (
                <option key={name} value={name}>
                  A copy of {name}
                </option>
              ))}
            </select>
          </Labelled>
        </div>
        <Labelled label="What the team does">
          <input name="description" placeholder="Reviews a supplier contract before it is signed." required />
        </Labelled>
        {!copyOf && (
          <>
            <h2>Its first role</h2>
            <Labelled label="Role name">
              <input name="role" placeholder="legal" {...NAME_INPUT} />
            </Labelled>
            <Labelled label="What the role does">
              <input name="duty" placeholder="Checks liability, termination and governing law." required />
            </Labelled>
            <Labelled label="Prompt">
              <textarea name="prompt" className="tall" placeholder="You are a commercial lawyer…" required />
            </Labelled>
          </>
        )}
        <ErrorNotice error={error} />
        <div className="row end">
          <Link href="/teams" className="button">
            Go back
          </Link>
          <button type="submit" className="button primary" disabled={isPending}>
            Create the team
          </button>
        </div>
      </Form>
    </div>
  );
}
