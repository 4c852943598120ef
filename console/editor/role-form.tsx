import { useQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import type { ModelList, SpecialistView, TeamView } from "../../contracts/api.ts";
import { readApi } from "../api/call-api.ts";
import { Confirm } from "../ui/confirm.tsx";
import { Labelled, Toggle } from "../ui/fields.tsx";
import { labelOf } from "../ui/format.ts";
import { bindText, EditForm } from "./edit-form.tsx";
import { editTeam } from "./edit-team.ts";
import { itemsOf, linesOf } from "./list-lines.ts";
import { NAME_INPUT } from "./name-input.ts";
import { ToolChoices } from "./tool-choices.tsx";
import { useEdit } from "./use-edit.ts";

/** With no `role`, it adds one. */
export function RoleForm({ team, role }: { team: TeamView; role?: SpecialistView }) {
  const [, navigate] = useLocation();
  const [deleting, setDeleting] = useState(false);
  const models = useQuery({ queryKey: ["models"], queryFn: () => readApi<ModelList>(["models"]) }).data;
  const {
    name = "",
    description = "",
    prompt = "",
    model = "",
    critic = false,
    grounding = [],
    tools = [],
  } = role ?? {};
  const stored = {
    name,
    description,
    prompt,
    model,
    critic,
    grounding,
    tools,
    examples: linesOf(role?.examples),
  };
  const roles = [team.name, "specialists"];

  const edit = useEdit(`role ${name}`, team, stored, async ({ examples, model, ...changes }, version) => {
    const body = { ...changes, examples: itemsOf(examples), model: model === "" ? null : model };
    await editTeam(role ? [...roles, name] : roles, { method: role ? "PATCH" : "POST", query: { version }, body });
    if (!role) navigate(`/roles/${changes.name}`, { replace: true });
  });
  const { values, change } = edit;

  async function remove() {
    await editTeam([...roles, name], { method: "DELETE", query: { version: team.version } });
    edit.discard();
    navigate("/", { replace: true });
  }

  return (
    <>
      <EditForm edit={edit} action={role ? "Save" : "Add the role"}>
        <div className="card-head">
          <h2>{role ? labelOf(name) : "A new role"}</h2>
          {role && (
            <button type="button" className="button quiet small push" onClick={() => setDeleting(true)}>
              <Trash2 /> Delete the role
            </button>
          )}
        </div>
        {!role && (
          <Labelled label="Name" hint={NAME_INPUT.title}>
            <input {...NAME_INPUT} {...bindText(edit, "name")} />
          </Labelled>
        )}
        <Labelled label="Description" hint="It decides which requests this role gets, and its peers see it.">
          <textarea className="short" required {...bindText(edit, "description")} />
        </Labelled>
        {role?.remote ? (
          <p className="muted">This is someone else's agent. Its address is set in the role's file.</p>
        ) : (
          <>
            <Labelled label="Prompt">
              <textarea className="tall" required {...bindText(edit, "prompt")} />
            </Labelled>
            <Labelled label="Model" hint={models?.error?.message}>
              <select {...bindText(edit, "model")}>
                <option value="">The default model</option>
                {[...new Set([model, ...(models?.models ?? [])])].filter(Boolean).map((option) => (
                  <option key={option}>{option}</option>
                ))}
              </select>
            </Labelled>
            <ToolChoices offered={team.tools} grounding={values.grounding} tools={values.tools} onChange={change} />
          </>
        )}
        <Labelled label="Example requests" hint="One a line. They help in choosing whom to consult.">
          <textarea {...bindText(edit, "examples")} />
        </Labelled>
        <Toggle
          label="Critic"
          hint="Reviews the others, and writes no opinion."
          checked={values.critic}
          onChange={(critic) => change({ critic })}
        />
      </EditForm>
      {deleting && (
        <Confirm
          title={`Delete the role ${name}?`}
          action="Delete the role"
          destructive
          run={remove}
          onClose={() => setDeleting(false)}
        >
          <p>Its file is removed from the team. Past turns keep what it said.</p>
        </Confirm>
      )}
    </>
  );
}
