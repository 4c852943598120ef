import { Dialog } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { t } from "../i18n/translate.ts";

interface ModalProps {
  kind: "dialog" | "sheet";
  title: string;
  onClose(): void;
  children: ReactNode;
}

/** The number of open side sheets, as recorded in the browser's history. */
const depthInHistory = (): number => history.state?.sheets ?? 0;

/**
 * A side sheet fills a phone's screen, so the Back button must close it. It therefore adds a history entry while it is
 * open.
 */
function useHistoryEntry(wanted: boolean, onLeft: () => void) {
  const left = useEffectEvent(onLeft);
  useEffect(() => {
    if (!wanted) return;
    const sheets = depthInHistory() + 1;
    history.pushState({ sheets }, "");
    const listener = () => depthInHistory() < sheets && left();
    addEventListener("popstate", listener);
    return () => removeEventListener("popstate", listener);
  }, [wanted]);
}

/**
 * A modal is open for as long as it is mounted, so the hundreds of buttons that can open one cost nothing until they
 * do.
 */
export function Modal({ kind, title, onClose, children }: ModalProps) {
  const popup = useRef<HTMLDivElement>(null);
  const leaving = useRef(false);
  useHistoryEntry(kind === "sheet", onClose);
  function close() {
    if (kind === "dialog") return onClose();
    // Going back takes a moment, and a second press in it would leave the page.
    if (!leaving.current) history.back();
    leaving.current = true;
  }
  return (
    <Dialog.Root open onOpenChange={close}>
      <Dialog.Portal>
        <Dialog.Backdrop className="backdrop" />
        <Dialog.Popup
          ref={popup}
          className={`modal ${kind}`}
          initialFocus={() => popup.current?.querySelector<HTMLElement>("form :is(input, select)") ?? true}
        >
          <div className="modal-head">
            <Dialog.Title>{title}</Dialog.Title>
            <Dialog.Close className="button quiet icon" aria-label={t("Close")}>
              <X />
            </Dialog.Close>
          </div>
          <div className="modal-body stack" tabIndex={kind === "sheet" ? 0 : undefined}>
            {children}
          </div>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** A button that shows `content` in a side sheet. */
export function SheetButton({
  heading,
  content,
  ...button
}: { heading: string; content: ReactNode } & Omit<ComponentProps<"button">, "content">) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" aria-haspopup="dialog" onClick={() => setOpen(true)} {...button} />
      {open && (
        <Modal kind="sheet" title={heading} onClose={() => setOpen(false)}>
          {content}
        </Modal>
      )}
    </>
  );
}
