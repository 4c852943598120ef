import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { TeamView } from "../../contracts/api.ts";
import { fieldLabel } from "../drafts/field-label.ts";
import type { Form } from "../drafts/use-draft.ts";
import { t } from "../i18n/translate.ts";
import { SendForm } from "../ui/fields.tsx";
import { wordsOf } from "../ui/format.ts";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { editTeam } from "./edit-team.ts";

interface Props<Values> {
  team: TeamView;
  form: Form<Values>;
  /** Reads the form's values from a team. It returns undefined if the team does not have that part. */
  valuesIn(team: TeamView): Values | undefined;
  path: string[];
  /** The body to send, which holds only what changed. */
  body: object;
  /** Given for a form that adds a part. */
  adds?: { label: string; onAdded(team: TeamView): void };
  children: ReactNode;
}

/** A form that edits one part of a team. */
export function EditForm<Values>({ team, form, valuesIn, path, body, adds, children }: Props<Values>) {
  const { changes, clashes, dirty, sending } = form;
  const [saved, setSaved] = useState(false);
  const changedIn = (values: Partial<Values> | undefined) =>
    values && Object.keys(changes).map((name) => values[name as keyof Values]);

  function save() {
    setSaved(false);
    const method = adds ? "POST" : "PATCH";
    const overwrites = adds ? undefined : (now: TeamView) => changedIn(valuesIn(now));
    form.send({
      send: (key) => editTeam(key, team, { path, method, body, overwrites }),
      onDone: adds?.onAdded ?? (() => setSaved(true)),
    });
  }

  return (
    <SendForm className="card form" onSend={() => dirty && clashes.length === 0 && save()}>
      {/* The fields are locked while a part is added, since its own form opens next and would lose new input. */}
      <fieldset className="fields" disabled={adds && sending}>
        {children}
      </fieldset>
      <div className="save-bar stack" data-dirty={dirty}>
        {clashes.length > 0 ? (
          <Notice tone="warn" role="alert" title={t("Someone else changed this team, and your changes are not saved")}>
            {clashes.map(([name, value]) => (
              <p key={name} className="verbatim">
                <strong>{t("{{field}} is now:", { field: fieldLabel(name) })}</strong> {wordsOf(value)}
              </p>
            ))}
            <button type="button" className="button small" onClick={save}>
              {t("Save my changes over theirs")}
            </button>
          </Notice>
        ) : (
          <ErrorNotice error={form.error} />
        )}
        <div className="row">
          <span className="row hint" role="status">
            {dirty && (sending ? t("Saving…") : t("Unsaved changes"))}
            {saved && !dirty && (
              <>
                <Check /> {t("Saved. It applies from the next turn.")}
              </>
            )}
          </span>
          <button type="button" className="button push" disabled={!dirty || sending} onClick={form.discard}>
            {t("Discard")}
          </button>
          <button type="submit" className="button primary" disabled={!dirty || sending || clashes.length > 0}>
            {adds?.label ?? t("Save")}
          </button>
        </div>
      </div>
    </SendForm>
  );
}
