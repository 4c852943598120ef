import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Form } from "./form.tsx";
import { Modal } from "./modal.tsx";
import { ErrorNotice } from "./notice.tsx";

interface Props {
  title: string;
  /** The words on the button that goes ahead. */
  action: string;
  destructive?: boolean;
  run(form: FormData): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** Asks before an action, and stays open with the cause if it is refused. */
export function Confirm({ title, action, destructive, run, onClose, children }: Props) {
  const { mutate, isPending, error } = useMutation({ mutationFn: run, onSuccess: onClose });
  return (
    <Modal kind="dialog" title={title} onClose={onClose}>
      <Form className="stack" onSend={mutate}>
        {children}
        <ErrorNotice error={error} />
        <div className="row end">
          <button type="button" className="button" onClick={onClose}>
            Go back
          </button>
          <button type="submit" className={destructive ? "button danger" : "button primary"} disabled={isPending}>
            {action}
          </button>
        </div>
      </Form>
    </Modal>
  );
}
