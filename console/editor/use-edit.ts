import { useMutation } from "@tanstack/react-query";
import type { TeamView } from "../../contracts/api.ts";
import { hasCode } from "../api/call-api.ts";
import { useDraft } from "../ui/use-draft.ts";

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** The changes that a person has made, and the values and version of the team that they started from. */
interface Draft<Values> {
  changes: Partial<Values>;
  base: Values;
  version: string;
}

export interface Edit<Values> {
  values: Values;
  change(changes: Partial<Values>): void;
  dirty: boolean;
  /** After a conflict: the values that someone else has changed, as they are now. */
  theirs: [key: string, value: unknown][] | null;
  pending: boolean;
  saved: boolean;
  error: Error | null;
  save(): void;
  /** Saves on top of the team as it is now. */
  saveAnyway(): void;
  discard(): void;
}

/** A form over part of a team. Only what changed is sent, with the version that the change was based on. */
export function useEdit<Values extends object>(
  key: string,
  team: TeamView,
  stored: Values,
  send: (changes: Partial<Values>, version: string) => Promise<unknown>,
): Edit<Values> {
  const [draft, setDraft] = useDraft<Draft<Values>>(`${team.name} ${key}`);
  const { changes = {}, base = stored, version = team.version } = draft ?? {};
  const {
    mutate,
    reset,
    error,
    isPending,
    isSuccess,
    variables: sentVersion,
  } = useMutation({
    mutationFn: (basedOn: string) => send(changes, basedOn),
    onSuccess: () => setDraft(null),
  });
  const differing = (values: object, from: object) =>
    Object.entries(values).filter(([name, value]) => !same(value, Reflect.get(from, name)));
  // A name that is taken is a conflict too, but leaves the version as it was.
  const conflict = hasCode(error, "conflict") && sentVersion !== team.version;

  return {
    values: { ...stored, ...changes },
    change(more) {
      // A field that was changed back is not sent, so it cannot undo someone else's edit.
      const kept = differing({ ...changes, ...more }, base);
      setDraft(kept.length > 0 ? { changes: Object.fromEntries(kept) as Partial<Values>, base, version } : null);
    },
    dirty: draft !== null,
    theirs: conflict ? differing(stored, base) : null,
    pending: isPending,
    saved: isSuccess && draft === null,
    error: conflict ? null : error,
    // An upload or another role's edit also raises the version, and is no reason to refuse this one.
    save: () => mutate(same(stored, base) ? team.version : version),
    saveAnyway: () => mutate(team.version),
    discard() {
      setDraft(null);
      reset();
    },
  };
}
