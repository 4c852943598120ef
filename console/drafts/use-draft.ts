import { useLayoutEffect, useSyncExternalStore } from "react";
import {
  type Action,
  type Draft,
  type Fields,
  keepDraft,
  noAnswer,
  onDraftsChange,
  readDrafts,
  sendDraft,
  showForm,
} from "./drafts.ts";

const tidied = (_: string, value: unknown) =>
  typeof value === "string"
    ? value
        .split("\n")
        .flatMap((line) => line.trim() || [])
        .join("\n")
    : value;

/** Whether two values are equal, apart from the spaces and blank lines that the server drops when it saves. */
const alike = (a: unknown, b: unknown) => JSON.stringify(a, tidied) === JSON.stringify(b, tidied);

export interface Form<Values> {
  values: Values;
  /** Only the fields that the person changed. */
  changes: Partial<Values>;
  change(changes: Partial<Values>): void;
  /** The `value` and `onChange` of the control for one text field. */
  bind(name: keyof Values): { value: string; onChange(event: { target: { value: string } }): void };
  dirty: boolean;
  /** The changed fields that someone else has changed too, with their values now. */
  clashes: [name: string, value: unknown][];
  sending: boolean;
  /** The idempotency key of the send that is under way. */
  attempt: string | undefined;
  error: string | undefined;
  send<Result>(action: Action<Result>): void;
  discard(): void;
}

/**
 * Keeps a form's input and sends it. Every form uses this. `key` names what the input is meant for, and `start` holds
 * the form's initial values. A button with no input passes `{}`.
 */
export function useDraft<Values extends object>(
  key: string,
  title: string,
  start: Values,
  minor: (keyof Values & string)[] = [],
): Form<Values> {
  const kept = useSyncExternalStore(onDraftsChange, () => readDrafts().drafts.get(key));
  useLayoutEffect(() => showForm(key), [key]);
  const untouched = start as Fields;
  const latest = (): Draft => ({
    ...{ changes: {}, base: {}, ...readDrafts().drafts.get(key) },
    ...{ title, page: location.hash, minor },
  });
  const { changes = {}, base = {}, sending = false } = kept ?? {};
  const values = { ...start, ...changes };

  function change(more: Fields) {
    const draft = latest();
    // A field that is changed back is not sent, so it cannot undo someone else's edit. During a send it is kept, to
    // undo that send.
    const differing = Object.entries({ ...draft.changes, ...more }).filter(
      ([name, value]) => draft.sending || JSON.stringify(value) !== JSON.stringify(untouched[name]),
    );
    const bases = differing.map(([name]) => [name, (name in draft.changes ? draft.base : untouched)[name]]);
    // An error and any retries belong to the earlier input, so they end. The warning that a send may have arrived is
    // kept.
    const error = draft.attempt && !draft.sending ? noAnswer() : undefined;
    keepDraft(key, {
      ...draft,
      changes: Object.fromEntries(differing),
      base: Object.fromEntries(bases),
      error,
      retrying: false,
    });
  }

  return {
    values,
    changes: changes as Partial<Values>,
    change,
    bind: (name) => ({ value: String(values[name]), onChange: ({ target }) => change({ [name]: target.value }) }),
    dirty: Object.keys(changes).length > 0,
    clashes: Object.entries(untouched).filter(
      ([name, now]) => !kept?.attempt && name in changes && !alike(now, base[name]) && !alike(now, changes[name]),
    ),
    sending,
    attempt: sending ? kept?.attempt : undefined,
    error: kept?.error,
    send: (action) => void sendDraft(key, latest(), action),
    discard: () => keepDraft(key, null),
  };
}
