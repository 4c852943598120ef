import { Field } from "@base-ui/react/field";
import { Switch } from "@base-ui/react/switch";
import { type ComponentProps, type ReactElement, type ReactNode, useRef } from "react";

/** Labels and describes a native input, textarea or select. */
export function Labelled({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactElement }) {
  return (
    <Field.Root className="field">
      <Field.Label>{label}</Field.Label>
      <Field.Control render={children} />
      {hint && <Field.Description className="hint">{hint}</Field.Description>}
    </Field.Root>
  );
}

interface ToggleProps {
  label: string;
  hint?: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Toggle({ label, hint, checked, onChange }: ToggleProps) {
  return (
    <Field.Root className="toggle">
      <Field.Label>
        <Switch.Root className="switch" checked={checked} onCheckedChange={(next) => onChange(next)}>
          <Switch.Thumb />
        </Switch.Root>
        {label}
      </Field.Label>
      {hint && <Field.Description className="hint">{hint}</Field.Description>}
    </Field.Root>
  );
}

/** A checkbox or radio button that looks like a pill. */
export function Chip({ children, title, ...input }: ComponentProps<"input">) {
  return (
    <label className="chip" title={title}>
      <input {...input} />
      {children}
    </label>
  );
}

export function FileButton({ onFiles, ...button }: { onFiles(files: File[]): void } & ComponentProps<"button">) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()} {...button} />
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          // Otherwise choosing the same file again is no change.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
