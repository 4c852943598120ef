// Keeps what a person has entered and not yet sent, for every form. It is not kept in components, so that it survives a
// change of page, a reload, and the deletion of the case or specialist that it was meant for.

import { hasCode, pause } from "../api/call-api.ts";
import { noticeRefusedToken } from "../api/queries.ts";
import { t } from "../i18n/translate.ts";
import { createStore } from "../ui/create-store.ts";
import { explain } from "../ui/explain.ts";

export type Fields = Record<string, unknown>;

export interface Draft {
  /** What the form is for, as in "The follow-up to “Claim 17”". */
  title: string;
  page: string;
  /** Only the fields that the person changed. */
  changes: Fields;
  /** The value that each changed field had before the person changed it. */
  base: Fields;
  /** The fields that are kept but do not count as unsent work, such as a filter. */
  minor: string[];
  sending?: boolean;
  /** The idempotency key of a send whose outcome is not known yet. */
  attempt?: string;
  error?: string;
  /** True if no answer has come and the send is still being tried. */
  retrying?: boolean;
  /** The send failed while its form was out of sight. */
  unseen?: boolean;
}

const DRAFTS_KEY = "plenum-drafts";
const OWNER_KEY = "plenum-drafts-owner";
/**
 * The pauses between tries that get no answer. After the last of them the person is told, and the tries go on more
 * slowly.
 */
const QUIET_PAUSES_MS = [300, 1500];
const LONG_PAUSE_MS = 4000;

export const noAnswer = () =>
  t(
    "Plenum did not answer, so it is not known whether this arrived. You can send it again: it will not be done twice.",
  );

const restored = (draft: Draft): Draft =>
  draft.attempt ? { ...draft, sending: false, retrying: false, error: noAnswer() } : draft;
const stored: [string, Draft][] = JSON.parse(sessionStorage.getItem(DRAFTS_KEY) ?? "[]");

/** `shown` holds the keys of the drafts whose forms are on the page. */
const store = createStore({
  drafts: new Map(stored.map(([key, draft]) => [key, restored(draft)])),
  shown: [] as string[],
});
export const { read: readDrafts, subscribe: onDraftsChange } = store;

function keepAll(drafts: Map<string, Draft>) {
  store.change({ drafts });
  try {
    sessionStorage.setItem(DRAFTS_KEY, JSON.stringify([...drafts]));
  } catch {
    // The browser's storage is full. The older copy is removed so that it cannot come back. The browser still warns
    // before a reload.
    sessionStorage.removeItem(DRAFTS_KEY);
  }
}

/** Stores a draft. Passing null, or a draft with nothing left in it, deletes it. */
export function keepDraft(key: string, draft: Draft | null): void {
  const drafts = new Map(readDrafts().drafts);
  if (draft && (Object.keys(draft.changes).length > 0 || draft.attempt || draft.error)) drafts.set(key, draft);
  else drafts.delete(key);
  keepAll(drafts);
}

export const dropDrafts = () => keepAll(new Map());

/** Records who is signed in. If that is a different person, it deletes the drafts and returns true. */
export function claimDrafts(caller: string): boolean {
  const isAnother = (sessionStorage.getItem(OWNER_KEY) ?? caller) !== caller;
  if (isAnother) dropDrafts();
  sessionStorage.setItem(OWNER_KEY, caller);
  return isAnother;
}

/** Notes that a form is on the page, until the returned function is called. */
export function showForm(key: string) {
  store.change({ shown: [...readDrafts().shown, key] });
  return () => {
    store.change({ shown: readDrafts().shown.toSpliced(readDrafts().shown.indexOf(key), 1) });
    // An error that has been shown is cleared, since it may no longer apply when the form comes back.
    const draft = readDrafts().drafts.get(key);
    if (draft?.error && !draft.attempt) keepDraft(key, { ...draft, error: undefined });
  };
}

/** Returns the changes that the person would mind losing. */
export const workIn = ({ changes, minor }: Draft) => Object.entries(changes).filter(([name]) => !minor.includes(name));

/** Whether a draft whose form is gone belongs to the page that is open, which then shows it. */
export const isLeftBehind = (draft: Draft) =>
  workIn(draft).length > 0 && draft.page === location.hash && !draft.sending;

export const hasUnsentWork = () => [...readDrafts().drafts.values()].some((draft) => workIn(draft).length > 0);

addEventListener("beforeunload", (event) => hasUnsentWork() && event.preventDefault());

/** `crypto.randomUUID` is missing from pages that are served over plain HTTP. */
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export interface Action<Result> {
  /** Every try gets the same `key`, which is the idempotency key for `writeApi`. */
  send(key: string): Promise<Result>;
  /** Runs unless the person has gone to another page. */
  onDone?(result: Result): void;
}

/** What each draft last sent. A new send stops the retries of an earlier one. */
const lastSent = new Map<string, Draft>();

/**
 * Sends a draft, and tries again until Plenum answers. Afterwards the draft keeps only what was typed during the send.
 */
export async function sendDraft<Result>(key: string, sent: Draft, { send, onDone }: Action<Result>): Promise<void> {
  if (sent.sending) return;
  const { title, page, minor, attempt = randomKey() } = sent;
  lastSent.set(key, sent);
  keepDraft(key, { ...sent, attempt, sending: true, retrying: false, error: undefined, unseen: false });
  const current = () => (lastSent.get(key) === sent ? readDrafts().drafts.get(key) : undefined);
  function fail(draft: Draft, failure: Partial<Draft>) {
    const failed = { ...draft, retrying: false, ...failure, sending: false, unseen: !readDrafts().shown.includes(key) };
    // If the form is gone, the page itself says why, so the error is not shown as well.
    const isExplained = failed.unseen && !failed.attempt && isLeftBehind(failed);
    keepDraft(key, isExplained ? { ...failed, error: undefined } : failed);
  }

  for (let tries = 0; current()?.sending || current()?.retrying; tries++) {
    const outcome = await send(attempt).then(
      (result) => ({ result }),
      (error: unknown) => ({ error }),
    );
    const draft = current();
    if (!draft) return;
    if ("result" in outcome) {
      const later = Object.entries(draft.changes).filter(([name, value]) => value !== sent.changes[name]);
      const base = { ...draft.base, ...sent.changes };
      keepDraft(key, { title, page, minor, changes: Object.fromEntries(later), base });
      return location.hash === page ? onDone?.(outcome.result) : undefined;
    }
    const { error } = outcome;
    if (!hasCode(error, "unreachable")) {
      noticeRefusedToken(error);
      // An unanswered try may have arrived, so its key is kept until a conflict shows that the key has been used.
      const usedUp = hasCode(error, "conflict");
      return fail(draft, {
        attempt: !usedUp && (sent.attempt || tries > 0) ? attempt : undefined,
        error:
          usedUp && sent.attempt && !sent.retrying
            ? t("An earlier try got no answer, and may have arrived. Check whether it did before you send this one.")
            : explain(error),
      });
    }
    if (tries === QUIET_PAUSES_MS.length) {
      const error = t(
        "Plenum did not answer, so it is not known whether this arrived. This page keeps trying, and it will not be done twice.",
      );
      fail(draft, { error, retrying: true });
    }
    await pause(QUIET_PAUSES_MS[tries] ?? LONG_PAUSE_MS);
  }
}
