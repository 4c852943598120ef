import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { Form } from "../ui/form.tsx";
import { labelOf } from "../ui/format.ts";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import type { Edit } from "./use-edit.ts";

interface Props<Values> {
  edit: Edit<Values>;
  action?: string;
  children: ReactNode;
}

function wordsOf(value: unknown): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return [value].flat().join(", ") || "not set";
}

export function EditForm<Values>({ edit, action = "Save", children }: Props<Values>) {
  const { theirs, dirty, pending } = edit;
  return (
    <Form className="card form" onSend={edit.save}>
      {children}
      <div className="save-bar stack" data-dirty={dirty}>
        <ErrorNotice error={edit.error} />
        {theirs && (
          <Notice tone="warn" role="alert" title="Someone else changed this team, so nothing was saved">
            {theirs.length === 0 && <p>They changed nothing on this form.</p>}
            {theirs.map(([name, value]) => (
              <p key={name} className="verbatim">
                <strong>{labelOf(name)} is now:</strong> {wordsOf(value)}
              </p>
            ))}
            <button type="button" className="button small" disabled={pending} onClick={edit.saveAnyway}>
              Save my changes over theirs
            </button>
          </Notice>
        )}
        <div className="row">
          <span className="row hint" role="status">
            {dirty && "Unsaved changes"}
            {edit.saved && (
              <>
                <Check /> Saved. It applies from the next turn.
              </>
            )}
          </span>
          <button type="button" className="button push" disabled={!dirty} onClick={edit.discard}>
            Discard
          </button>
          <button type="submit" className="button primary" disabled={!dirty || pending || theirs !== null}>
            {action}
          </button>
        </div>
      </div>
    </Form>
  );
}

/** The `value` and `onChange` of the control for one text value. */
export function bindText<Name extends string>(
  edit: Pick<Edit<Record<Name, string>>, "values"> & { change(changes: object): void },
  name: Name,
) {
  return {
    value: edit.values[name],
    onChange: (event: { target: { value: string } }) => edit.change({ [name]: event.target.value }),
  };
}
