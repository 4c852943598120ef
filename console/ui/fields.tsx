import { Field } from "@base-ui/react/field";
import { Switch } from "@base-ui/react/switch";
import type { ComponentProps, ReactElement, ReactNode } from "react";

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
  disabled?: boolean;
  onChange(checked: boolean): void;
}

export function Toggle({ label, hint, checked, disabled, onChange }: ToggleProps) {
  return (
    <Field.Root className="toggle">
      <Field.Label>
        <Switch.Root
          className="switch"
          checked={checked}
          disabled={disabled}
          onCheckedChange={(next) => onChange(next)}
        >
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

/**
 * A form that the browser validates but does not submit. React's own `action` is not used, because it would reset the
 * fields.
 */
export function SendForm({ onSend, ...form }: { onSend(data: FormData): void } & ComponentProps<"form">) {
  return (
    <form
      {...form}
      onSubmit={(event) => {
        event.preventDefault();
        onSend(new FormData(event.currentTarget));
      }}
    />
  );
}
