import type { Action } from "../../contracts/action.ts";
import type { Case, Turn } from "../../contracts/case.ts";
import { isWaiting } from "../../contracts/is-waiting.ts";
import { writeApi } from "../api/call-api.ts";
import { refreshCaseList } from "../api/queries.ts";
import { useDraft } from "../drafts/use-draft.ts";
import { t } from "../i18n/translate.ts";
import { Avatar } from "../ui/avatar.tsx";
import { dotted, moment } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { personName, useWords } from "../ui/words.ts";
import { turnName } from "./read-turn.ts";

/** Lists the proposed calls of every turn, so that none is hidden inside a folded turn. */
export function ActionsCard({ current }: { current: Case }) {
  const all = current.turns.flatMap((turn) =>
    turn.actions.flatMap((action) => (action.replacedBy ? [] : { turn, action })),
  );
  if (all.length === 0) return null;
  return (
    <section
      id="actions"
      className="card"
      data-tone={current.waitingActions > 0 ? "warn" : undefined}
      aria-label={t("Proposed actions")}
      tabIndex={-1}
    >
      <div className="card-head">
        <h2>{t("Proposed actions")}</h2>
        {current.waitingActions > 0 && (
          <span className="hint">
            {t("Each one changes something outside Plenum, and runs only if a person approves it.")}
          </span>
        )}
      </div>
      <ul className="actions">
        {all.map(({ turn, action }) => (
          <ActionView key={action.id} current={current} turn={turn} action={action} />
        ))}
      </ul>
    </section>
  );
}

function stateOf({ status, running }: Action): [tone: string, label: string] {
  if (running) return ["info", t("Running…")];
  const states: Record<Action["status"], [string, string]> = {
    proposed: ["warn", t("Awaiting approval")],
    done: ["info", t("Carried out")],
    failed: ["bad", t("Failed")],
    rejected: ["plain", t("Rejected")],
  };
  return states[status];
}

/** Names and values are shown exactly as the tool will get them, so that a person approves what they have read. */
function Arguments({ args }: { args: unknown }) {
  const words = useWords();
  const exact = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value, null, 1));
  return (
    <dl className="arguments">
      {Object.entries(args ?? {}).map(([name, value]) => (
        <div key={name}>
          <dt>
            {words.given(name)} <code>{name}</code>
          </dt>
          <dd className="verbatim">{exact(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

function ActionView({ current, turn, action }: { current: Case; turn: Turn; action: Action }) {
  const { id, agent, tool, args, status, running, by, at, attempts, result, error } = action;
  const words = useWords();
  const form = useDraft(
    `action ${current.id} ${id}`,
    t("The action “{{tool}}” in “{{title}}”", { tool: words.label(tool), title: current.title }),
    {},
  );
  const [tone, state] = stateOf(action);
  const isOpen = isWaiting(action) || (status === "failed" && !running);
  const isPaused = current.status === "running" || current.status === "on_hold" || current.status === "canceled";

  function answer(approve: boolean) {
    const body = { approve, attempts: status === "failed" ? attempts : undefined };
    form.send({
      send: (key) => writeApi(key, ["cases", current.id, "actions", id], { body }),
      onDone: () => void refreshCaseList(),
    });
  }

  return (
    <li className="stack" aria-label={words.label(tool)}>
      <p className="row">
        <Avatar name={agent} team={turn.team} />
        <strong title={tool}>{words.label(tool)}</strong>
        <span className="hint">
          {dotted(t("Proposed by {{role}}", { role: words.role(agent) }), current.turns.length > 1 && turnName(turn))}
        </span>
        <span className="badge push" data-tone={tone} role="status">
          {state}
        </span>
      </p>
      <Arguments args={args} />
      {result?.map(({ text }, position) => (
        <p key={position} className="reply verbatim">
          {text}
        </p>
      ))}
      {error && !running && (
        <p className="reply verbatim">
          {error} <strong>{t("It may have taken effect all the same. Check before you run it again.")}</strong>
        </p>
      )}
      {by && at && (
        <p className="hint">
          {dotted(
            status === "rejected"
              ? t("Rejected by {{name}}", { name: personName(by) })
              : t("Approved by {{name}}", { name: personName(by) }),
            moment(at),
          )}
        </p>
      )}
      <ErrorNotice error={form.error} />
      {isOpen && (
        <fieldset className="row screen-only" disabled={isPaused}>
          <button
            type="button"
            className={status === "failed" ? "button" : "button primary"}
            aria-disabled={form.sending}
            onClick={() => answer(true)}
          >
            {status === "failed" ? t("Run it again") : t("Approve and run")}
          </button>
          {status !== "failed" && (
            <button type="button" className="button" aria-disabled={form.sending} onClick={() => answer(false)}>
              {t("Reject")}
            </button>
          )}
          {isPaused && (
            <span className="hint">{t("You cannot answer while the case is in progress, on hold or canceled.")}</span>
          )}
        </fieldset>
      )}
    </li>
  );
}
