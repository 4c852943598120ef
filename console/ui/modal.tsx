import { Dialog } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";

interface ModalProps {
  kind: "dialog" | "sheet";
  title: string;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is mounted, so that the hundreds of things which can open one cost nothing until then. */
export function Modal({ kind, title, onClose, children }: ModalProps) {
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Backdrop className="backdrop" />
        <Dialog.Popup className={`modal ${kind}`}>
          <div className="modal-head">
            <Dialog.Title>{title}</Dialog.Title>
            <Dialog.Close className="button quiet icon" aria-label="Close">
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
