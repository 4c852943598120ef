import type { Case, Turn } from "../../contracts/case.ts";
import { verdictsOf } from "../../contracts/team-names.ts";
import { writeApi } from "../api/call-api.ts";
import { useDraft } from "../drafts/use-draft.ts";
import { t } from "../i18n/translate.ts";
import { Chip, Labelled, SendForm } from "../ui/fields.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { showTop } from "../ui/page.tsx";
import { useWords } from "../ui/words.ts";
import { DissentBadge } from "./dissent.tsx";
import { turnName } from "./read-turn.ts";

export function DecisionForm({ current: { id, title }, turn }: { current: Case; turn: Turn }) {
  const words = useWords();
  const form = useDraft(
    `decision ${id} ${turn.index}`,
    t("Your decision on “{{title}}” ({{turn}})", { title, turn: turnName(turn).toLowerCase() }),
    { verdict: "", amount: "", note: "" },
  );
  const { verdict, note } = form.values;
  const amount = form.values.amount === "" ? undefined : Number(form.values.amount);

  function send() {
    const body = { verdict, amount, note, turn: turn.index };
    form.send({ send: (key) => writeApi(key, ["cases", id, "decision"], { body }), onDone: showTop });
  }

  return (
    <SendForm id="decision" className="card decision" aria-label={t("Your decision")} onSend={send}>
      <div className="card-head">
        <h2>{t("Your decision")}</h2>
        <DissentBadge turn={turn} />
      </div>
      <fieldset className="row" aria-label={t("Verdict")} disabled={form.sending}>
        {verdictsOf(turn.team).map((option) => (
          <Chip
            key={option}
            type="radio"
            name="verdict"
            required
            checked={option === verdict}
            onChange={() => form.change({ verdict: option })}
          >
            {words.label(option)}
          </Chip>
        ))}
      </fieldset>
      <Labelled label={t("Amount")}>
        <input
          type="number"
          min={0}
          step="any"
          placeholder={t("Optional")}
          readOnly={form.sending}
          {...form.bind("amount")}
        />
      </Labelled>
      <Labelled label={t("Note")}>
        <textarea placeholder={t("Your reasons, for the record")} readOnly={form.sending} {...form.bind("note")} />
      </Labelled>
      <ErrorNotice error={form.error} />
      <div className="row">
        <span className="hint">{t("The team advises. The decision is yours.")}</span>
        <button type="submit" className="button primary push" aria-disabled={form.sending}>
          {t("Record the decision")}
        </button>
      </div>
    </SendForm>
  );
}
