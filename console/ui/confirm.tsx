import type { ReactNode } from "react";
import { useDraft } from "../drafts/use-draft.ts";
import { t } from "../i18n/translate.ts";
import { SendForm } from "./fields.tsx";
import { Modal } from "./modal.tsx";
import { ErrorNotice } from "./notice.tsx";

interface Props<Result> {
  /** Names what the action concerns, as a draft's key does. */
  id: string;
  title: string;
  /** The words on the button that goes ahead. */
  label: string;
  /** The input, if the dialog asks for a name. A dialog with no input confirms an action that cannot be undone. */
  input?: { "aria-label": string; value: string };
  /** Renders that input as something other than a line of text. */
  control?(props: object): ReactNode;
  send(key: string, name: string): Promise<Result>;
  onDone?(result: Result): void;
  onClose(): void;
  children?: ReactNode;
}

/** Asks before an action, and stays open with the cause if it is refused. */
export function Confirm<Result>(props: Props<Result>) {
  const { id, title, label, input, control, send, onDone, onClose, children } = props;
  const form = useDraft(id, title, { name: input?.value ?? "" }, ["name"]);
  function close() {
    // This clears any error, and stops any retries.
    if (!form.sending) form.change({});
    onClose();
  }
  function goAhead() {
    form.send({
      send: (key) => send(key, form.values.name.trim()),
      onDone(result) {
        onClose();
        onDone?.(result);
      },
    });
  }
  return (
    <Modal kind="dialog" title={title} onClose={close}>
      <SendForm className="stack" onSend={goAhead}>
        {control?.({ ...input, ...form.bind("name") }) ??
          (input && <input required {...input} {...form.bind("name")} readOnly={form.sending} />)}
        {children}
        <ErrorNotice error={form.error} />
        <div className="row end">
          <button type="button" className="button" onClick={close}>
            {t("Go back")}
          </button>
          <button type="submit" className={input ? "button primary" : "button danger"} aria-disabled={form.sending}>
            {label}
          </button>
        </div>
      </SendForm>
    </Modal>
  );
}
