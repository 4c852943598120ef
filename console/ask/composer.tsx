import { useMutation } from "@tanstack/react-query";
import { ArrowUp, FileText, Paperclip, X } from "lucide-react";
import type { KeyboardEvent, ReactNode, Ref } from "react";
import { FileButton } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import type { Message } from "./use-message.ts";

// Safari ends a composition before the Enter that confirms it, and marks that key only with this code.
const COMPOSING_KEY_CODE = 229;

interface Props {
  label: string;
  placeholder: string;
  action: string;
  message: Message;
  onChange(message: Message | null): void;
  send(message: Message): Promise<unknown>;
  ref?: Ref<HTMLTextAreaElement>;
  /** More controls, beside "Attach". */
  children?: ReactNode;
}

export function Composer({ label, placeholder, action, message, onChange, send, ref, children }: Props) {
  const { request, files } = message;
  const sending = useMutation({
    mutationFn: () => send(message),
    onSuccess: () => onChange(null),
  });
  const ready = request.trim() !== "" && !sending.isPending;
  const attach = (more: File[]) => onChange({ request, files: [...files, ...more] });

  function sendOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
    const composing = event.nativeEvent.isComposing || event.keyCode === COMPOSING_KEY_CODE;
    // An on-screen keyboard has no Shift+Enter, so there Enter stays a new line.
    if (event.key !== "Enter" || event.shiftKey || composing || matchMedia("(pointer: coarse)").matches) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }

  return (
    <Form
      className="stack"
      onSend={() => ready && sending.mutate()}
      onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
      onDrop={(event) => {
        if (event.dataTransfer.files.length === 0) return;
        event.preventDefault();
        attach([...event.dataTransfer.files]);
      }}
    >
      <div className="composer">
        <textarea
          ref={ref}
          aria-label={label}
          placeholder={placeholder}
          value={request}
          readOnly={sending.isPending}
          onChange={(event) => onChange({ files, request: event.target.value })}
          onKeyDown={sendOnEnter}
        />
        {files.length > 0 && (
          <ul className="row" aria-label="Files to attach">
            {files.map((file, position) => (
              <li key={position} className="file">
                <FileText />
                <span title={file.name}>{file.name}</span>
                <button
                  type="button"
                  className="button quiet icon small"
                  aria-label={`Remove ${file.name}`}
                  onClick={() => onChange({ request, files: files.toSpliced(position, 1) })}
                >
                  <X />
                </button>
              </li>
            ))}
          </ul>
        )}
        <div className="row">
          <FileButton className="button quiet" onFiles={attach}>
            <Paperclip /> Attach
          </FileButton>
          {children}
          <button type="submit" className="button primary push" disabled={!ready}>
            {sending.isPending ? "Sending…" : action} <ArrowUp />
          </button>
        </div>
      </div>
      <ErrorNotice error={sending.error} />
    </Form>
  );
}
