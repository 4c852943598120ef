import type { ComponentProps } from "react";

/** A form that keeps what was typed when it is sent, which React's own `action` does not. */
export function Form({ onSend, ...form }: { onSend(data: FormData): void } & ComponentProps<"form">) {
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
