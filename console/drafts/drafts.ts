// What a person has entered and not yet sent, for every form. It is kept here, and not in a component, so that it
// outlives its page, a reload, and the case or role that it was meant for.

import { hasCode, pause } from "../api/call-api.ts";
import { noticeRefusedToken } from "../api/queries.ts";
import { t } from "../i18n/translate.ts";
import { explain } from "../ui/explain.ts";

export type Fields = Record<string, unknown>;

export interface Draft {
  /** What the form is for, as in "The follow-up to “Claim 17”". */
  title: string;
  page: string;
  /** Only the fields that the person changed. */
  changes: Fields;
  /** What each of those held when they began. */
  base: Fields;
  /** Fields that are kept, but are too slight to remind anyone of. */
  minor: string[];
  sending?: boolean;
  /** The idempotency key of a send whose outcome is not known yet. */
  attempt?: string;
  error?: string;
  /** No answer has come, and the tries go on. */
  retrying?: boolean;
  /** The send failed while its form was out of sight. */
  unseen?: boolean;
}

const DRAFTS_KEY = "plenum-drafts";
const OWNER_KEY = "plenum-drafts-owner";
/** The pauses between tries that get no answer. After these the person is told, and the tries go on slowly. */
const QUIET_PAUSES_MS = [300, 1500];
const LONG_PAUSE_MS = 4000;

export const noAnswer = () =>
  t(
    "Plenum did not answer, so it is not known whether this arrived. You can send it again: it will not be done twice.",
  );

const restored = (draft: Draft): Draft =>
  draft.attempt ? { ...draft, sending: false, retrying: false, error: noAnswer() } : draft;
const stored: [string, Draft][] = JSON.parse(sessionStorage.getItem(DRAFTS_KEY) ?? "[]");

/** `shown` is the keys whose forms are on the page. */
let state = { drafts: new Map(stored.map(([key, draft]) => [key, restored(draft)])), shown: [] as string[] };
const listeners = new Set<() => void>();

export const readDrafts = () => state;

export function onDraftsChange(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function publish(change: Partial<typeof state>) {
  state = { ...state, ...change };
  for (const listener of listeners) listener();
}

function keepAll(drafts: Map<string, Draft>) {
  publish({ drafts });
  try {
    sessionStorage.setItem(DRAFTS_KEY, JSON.stringify([...drafts]));
  } catch {
    // The browser's quota is used up. An older copy must not come back, and the browser still asks before a reload.
    sessionStorage.removeItem(DRAFTS_KEY);
  }
}

/** Null drops the draft, and so does one with nothing left in it. */
export function keepDraft(key: string, draft: Draft | null): void {
  const drafts = new Map(state.drafts);
  if (draft && (Object.keys(draft.changes).length > 0 || draft.attempt || draft.error)) drafts.set(key, draft);
  else drafts.delete(key);
  keepAll(drafts);
}

export const dropDrafts = () => keepAll(new Map());

/** Drafts belong to whoever wrote them, so they go when another person signs in. Tells whether that is so. */
export function claimDrafts(caller: string): boolean {
  const isAnother = (sessionStorage.getItem(OWNER_KEY) ?? caller) !== caller;
  if (isAnother) dropDrafts();
  sessionStorage.setItem(OWNER_KEY, caller);
  return isAnother;
}

/** Notes that a form is on the page, until the returned function is called. */
export function showForm(key: string) {
  publish({ shown: [...state.shown, key] });
  return () => {
    publish({ shown: state.shown.toSpliced(state.shown.indexOf(key), 1) });
    // A refusal that has been shown may no longer hold when the form comes back.
    const draft = state.drafts.get(key);
    if (draft?.error && !draft.attempt) keepDraft(key, { ...draft, error: undefined });
  };
}

/** The changes that would be a loss to the person. */
export const workIn = ({ changes, minor }: Draft) => Object.entries(changes).filter(([name]) => !minor.includes(name));

/** Whether a draft whose form is gone belongs to the page that is open, which then shows it. */
export const isLeftBehind = (draft: Draft) =>
  workIn(draft).length > 0 && draft.page === location.hash && !draft.sending;

export const hasUnsentWork = () => [...state.drafts.values()].some((draft) => workIn(draft).length > 0);

addEventListener("beforeunload", (event) => hasUnsentWork() && event.preventDefault());

/** `crypto.randomUUID` is missing from pages that are served over plain HTTP. */
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export interface Action<Result> {
  /** Every try has the same `key`, for `writeApi`. */
  send(key: string): Promise<Result>;
  /** Runs unless the person has gone to another page. */
  onDone?(result: Result): void;
}

/** What each draft last sent. A later send ends the tries of an earlier one. */
const lastSent = new Map<string, Draft>();

/** Sends a draft until Plenum answers, and then takes from it only what was sent. */
export async function sendDraft<Result>(key: string, sent: Draft, { send, onDone }: Action<Result>): Promise<void> {
  if (sent.sending) return;
  const { title, page, minor, attempt = randomKey() } = sent;
  lastSent.set(key, sent);
  keepDraft(key, { ...sent, attempt, sending: true, retrying: false, error: undefined, unseen: false });
  const current = () => (lastSent.get(key) === sent ? state.drafts.get(key) : undefined);
  function fail(draft: Draft, failure: Partial<Draft>) {
    const failed = { ...draft, retrying: false, ...failure, sending: false, unseen: !state.shown.includes(key) };
    // The page itself says why a form is gone, for as long as that holds.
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
      // An unanswered try may have arrived, so its key stays until a conflict shows that the key is used up.
      const usedUp = hasCode(error, "conflict");
      return fail(draft, {
        attempt: !usedUp && (sent.attempt || tries > 0) ? attempt : undefined,
        error:
          usedUp && sent.attempt && !sent.retrying
            ? t("An earlier try got no answer, and may have arrived. Look whether it did before you send this one.")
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
