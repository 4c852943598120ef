import type { Case, Turn } from "../../contracts/case.ts";
import { verdictsOf } from "../../contracts/team-names.ts";
import { writeApi } from "../api/call-api.ts";
import { useDraft } from "../drafts/use-draft.ts";
import { Chip, Labelled, SendForm } from "../ui/fields.tsx";
import { labelOf } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { showTop } from "../ui/page.tsx";
import { DissentBadge } from "./dissent.tsx";
import { turnName } from "./read-turn.ts";

export function DecisionForm({ current: { id, title }, turn }: { current: Case; turn: Turn }) {
  const form = useDraft(
    `decision ${id} ${turn.index}`,
    `Your decision on “${title}” (${turnName(turn).toLowerCase()})`,
    { verdict: "", amount: "", note: "" },
  );
  const { verdict, note } = form.values;
  const amount = form.values.amount === "" ? undefined : Number(form.values.amount);

  function send() {
    const body = { verdict, amount, note, turn: turn.index };
    form.send({ send: (key) => writeApi(key, ["cases", id, "decision"], { body }), onDone: showTop });
  }

  return (
    <SendForm id="decision" className="card decision" aria-label="Your decision" onSend={send}>
      <div className="card-head">
        <h2>Your decision</h2>
        <DissentBadge turn={turn} />
      </div>
      <fieldset className="row" aria-label="Verdict" disabled={form.sending}>
        {verdictsOf(turn.team).map((option) => (
          <Chip
            key={option}
            type="radio"
            name="verdict"
            required
            checked={option === verdict}
            onChange={() => form.change({ verdict: option })}
          >
            {labelOf(option)}
          </Chip>
        ))}
      </fieldset>
      <Labelled label="Amount">
        <input
          type="number"
          min={0}
          step="any"
          placeholder="Optional"
          readOnly={form.sending}
          {...form.bind("amount")}
        />
      </Labelled>
      <Labelled label="Note">
        <textarea placeholder="Your reasons, for the record" readOnly={form.sending} {...form.bind("note")} />
      </Labelled>
      <ErrorNotice error={form.error} />
      <div className="row">
        <span className="hint">The team advises. The decision is yours.</span>
        <button type="submit" className="button primary push" aria-disabled={form.sending}>
          Record the decision
        </button>
      </div>
    </SendForm>
  );
}
