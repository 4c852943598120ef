import { useQuery } from "@tanstack/react-query";
import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import type { ModelList, SpecialistView, TeamView } from "../../contracts/api.ts";
import { readApi } from "../api/call-api.ts";
import { useDraft } from "../drafts/use-draft.ts";
import { t } from "../i18n/translate.ts";
import { Confirm } from "../ui/confirm.tsx";
import { explain } from "../ui/explain.ts";
import { Labelled, Toggle } from "../ui/fields.tsx";
import { itemsOf, linesOf } from "../ui/format.ts";
import { shownTitle } from "../ui/words.ts";
import { EditForm } from "./edit-form.tsx";
import { editTeam, nameInput, retitled, roleIn, TITLE_INPUT } from "./edit-team.ts";
import { IdLine } from "./id-line.tsx";
import { ToolChoices } from "./tool-choices.tsx";

function valuesOf(role: Partial<SpecialistView> = {}) {
  const { name = "", description = "", prompt = "", model = "", critic = false, grounding = [], tools = [] } = role;
  return { name, description, prompt, model, critic, grounding, tools, examples: linesOf(role.examples) };
}

/** Edits a specialist. If no `role` is given, the form adds a new one. */
export function RoleForm({ team, role }: { team: TeamView; role?: SpecialistView }) {
  const [, navigate] = useLocation();
  const [asking, setAsking] = useState<"rename" | "id" | "delete" | null>(null);
  const models = useQuery({ queryKey: ["models"], queryFn: () => readApi<ModelList>(["models"]) }).data;
  const start = valuesOf(role);
  const { name, model } = start;
  const names = { role: role ? shownTitle(role) : "", team: shownTitle(team) };
  const title = role
    ? t("The specialist {{role}} in the team {{team}}", names)
    : t("A new specialist in the team {{team}}", names);
  const form = useDraft(`role ${team.name} ${name}`, title, start);
  const { values, changes, change } = form;
  const path = role ? ["specialists", name] : ["specialists"];
  const uploads = role?.files.filter(({ upload }) => upload) ?? [];
  const { name: newTitle, ...edited } = changes;
  function onAdded({ specialists }: TeamView) {
    const added = specialists.find((one) => one.title === newTitle?.trim() && !team.agents.includes(one.name));
    navigate(added ? `/roles/${added.name}` : "/", { replace: true });
  }

  return (
    <>
      <EditForm
        team={team}
        form={form}
        valuesIn={(now) => roleIn(now, name) && valuesOf(roleIn(now, name))}
        path={path}
        body={{
          ...edited,
          title: newTitle,
          examples: itemsOf(changes.examples),
          model: changes.model === "" ? null : changes.model,
        }}
        adds={role ? undefined : { label: t("Add the specialist"), onAdded }}
      >
        <div className="card-head">
          <h2>{role ? names.role : t("A new specialist")}</h2>
          {role && (
            <span className="row push">
              <button type="button" className="button quiet small" onClick={() => setAsking("rename")}>
                <Pencil /> {t("Rename the specialist")}
              </button>
              <button type="button" className="button quiet small" onClick={() => setAsking("delete")}>
                <Trash2 /> {t("Delete the specialist")}
              </button>
            </span>
          )}
        </div>
        {!role && (
          <Labelled label={t("Name")} hint={t("In any language.")}>
            <input {...TITLE_INPUT} {...form.bind("name")} />
          </Labelled>
        )}
        <Labelled
          label={t("Description")}
          hint={t("It decides which requests this specialist gets, and its peers see it.")}
        >
          <textarea className="short" required {...form.bind("description")} />
        </Labelled>
        {role?.remote ? (
          <p className="muted">{t("This is a remote agent. Its address is set in the specialist's file.")}</p>
        ) : (
          <>
            <Labelled label={t("Prompt")}>
              <textarea className="tall" required {...form.bind("prompt")} />
            </Labelled>
            <Labelled label={t("Model")} hint={explain(models?.error)}>
              <select {...form.bind("model")}>
                <option value="">{t("The default model")}</option>
                {[...new Set([model, ...(models?.models ?? [])])].filter(Boolean).map((option) => (
                  <option key={option}>{option}</option>
                ))}
              </select>
            </Labelled>
            <ToolChoices team={team} grounding={values.grounding} tools={values.tools} onChange={change} />
          </>
        )}
        <Labelled
          label={t("Example requests")}
          hint={t("Write one on each line. They help to choose whom to consult.")}
        >
          <textarea {...form.bind("examples")} />
        </Labelled>
        <Toggle
          label={t("Critic")}
          hint={t("Reviews the others, and writes no opinion.")}
          checked={values.critic}
          onChange={(critic) => change({ critic })}
        />
        {role && <IdLine name={name} disabled={form.dirty} onChange={() => setAsking("id")} />}
      </EditForm>
      {role && asking === "rename" && (
        <Confirm
          id={`rename role ${team.name} ${name}`}
          title={t("Rename the specialist {{role}}", names)}
          label={t("Rename")}
          input={{ ...TITLE_INPUT, "aria-label": t("New name"), value: names.role }}
          send={(key, text) => editTeam(key, team, { path, method: "PATCH", body: retitled(role, text) })}
          onClose={() => setAsking(null)}
        />
      )}
      {asking === "id" && (
        <Confirm
          id={`role id ${team.name} ${name}`}
          title={t("Change the ID")}
          label={t("Save")}
          input={{ ...nameInput(), "aria-label": t("New ID"), value: name }}
          send={(key, name) => editTeam(key, team, { path, method: "PATCH", body: { name } }).then(() => name)}
          onDone={(name) => navigate(`/roles/${name}`, { replace: true })}
          onClose={() => setAsking(null)}
        >
          <p className="muted">
            {nameInput().title} {t("Past turns keep the old ID.")}
          </p>
        </Confirm>
      )}
      {asking === "delete" && (
        <Confirm
          id={`delete role ${team.name} ${name}`}
          title={t("Delete the specialist {{role}}?", names)}
          label={t("Delete the specialist")}
          send={(key) => editTeam(key, team, { path, method: "DELETE", overwrites: (now) => roleIn(now, name) })}
          onDone={() => {
            form.discard();
            navigate("/", { replace: true });
          }}
          onClose={() => setAsking(null)}
        >
          <p>{t("Its file is removed from the team. Past turns keep what it said.")}</p>
          {uploads.length > 0 && (
            <p>
              <strong>{t("Its uploaded documents are deleted with it:")}</strong>{" "}
              {uploads.map((file) => file.name).join(", ")}.
            </p>
          )}
        </Confirm>
      )}
    </>
  );
}
