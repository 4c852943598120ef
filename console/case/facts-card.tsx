import { Pencil } from "lucide-react";
import { useState } from "react";
import type { Turn } from "../../contracts/case.ts";
import { assumedFacts } from "../../contracts/fact-values.ts";
import type { Fact } from "../../contracts/facts.ts";
import { FactFields, type FactTexts, factLabel, factsIn, textOfFact } from "../ask/fact-fields.tsx";
import { useDraft } from "../drafts/use-draft.ts";
import { t } from "../i18n/translate.ts";
import { SendForm } from "../ui/fields.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { useWords } from "../ui/words.ts";
import { ValueView } from "./figures.tsx";
import { followUp, useNextTurn } from "./follow-up-form.tsx";

const givenBy = (by: Fact["by"]) =>
  ({ user: t("Given by a person"), model: t("Read by the model"), code: t("Read by code") })[by];

interface Props {
  caseId: string;
  teamName: string;
  turn: Turn;
}

/** What the team understood, assumed and could not read. */
export function FactsCard({ correctable, ...props }: Props & { correctable: boolean }) {
  const { turn } = props;
  // The route is set after the facts are read, so until then there is nothing to show.
  if (!turn.team.facts || !turn.route) return null;
  return (
    <section className="card facts" aria-label={t("Facts")}>
      {correctable ? <CorrectableFacts {...props} /> : <KnownFacts turn={turn} />}
    </section>
  );
}

function KnownFacts({ turn: { team, facts, unreadFacts = [] }, onCorrect }: { turn: Turn; onCorrect?(): void }) {
  const words = useWords();
  const assumed = assumedFacts(team, facts);
  const stated = Object.keys(team.facts ?? {}).filter((name) => facts[name] || unreadFacts.includes(name));
  const names = [...new Set([...stated, ...Object.keys(assumed)])];
  return (
    <>
      <div className="card-head">
        <h2>{t("What the team understood")}</h2>
        {names.length === 0 && <span className="hint">{t("No facts were read or given.")}</span>}
        {onCorrect && (
          <button type="button" className="button quiet small push screen-only" onClick={onCorrect}>
            <Pencil /> {t("Correct")}
          </button>
        )}
      </div>
      {names.length > 0 && (
        <dl className="values">
          {names.map((name) => {
            const fact = facts[name];
            const unread = unreadFacts.includes(name);
            const value = fact ? fact.value : assumed[name];
            return (
              <div
                key={name}
                data-state={unread ? "unread" : fact ? "known" : "assumed"}
                data-wide={Array.isArray(value) && typeof value[0] === "object"}
              >
                <dt>{factLabel(words, team.facts, name)}</dt>
                <dd>{value === undefined ? t("Unknown") : <ValueView value={value} />}</dd>
                {unread && <dd className="note">{t("Could not be read")}</dd>}
                {fact?.quote && (
                  <dd className="note clamp" title={fact.quote}>
                    <q>{fact.quote}</q>
                  </dd>
                )}
                {value !== undefined && <dd className="note">{fact ? givenBy(fact.by) : t("Assumed")}</dd>}
              </div>
            );
          })}
        </dl>
      )}
    </>
  );
}

function CorrectableFacts({ caseId, teamName, turn }: Props) {
  const { team, choices } = useNextTurn(teamName, turn);
  const start: FactTexts = Object.fromEntries(
    Object.keys(team.facts ?? {}).map((name) => [name, turn.facts[name] ? textOfFact(turn.facts[name].value) : ""]),
  );
  const form = useDraft(`facts ${caseId}`, t("Your corrections to a case's facts"), start);
  const [opened, setOpened] = useState(false);
  if (!opened && !form.dirty) return <KnownFacts turn={turn} onCorrect={team.facts && (() => setOpened(true))} />;

  function askAgain() {
    const facts = factsIn(form.changes as FactTexts, team.facts);
    form.send(followUp(caseId, { request: turn.request, ...choices, facts }));
  }

  return (
    <SendForm className="stack" onSend={askAgain}>
      <div className="card-head">
        <h2>{t("Correct the facts")}</h2>
        <span className="hint">
          {t("The team uses what you enter in place of what it read. Clear a field to remove its fact.")}
        </span>
      </div>
      <fieldset disabled={form.sending} ref={opened ? focusFirstField : undefined}>
        <FactFields schemas={team.facts ?? {}} texts={form.values} onChange={form.change} />
      </fieldset>
      <ErrorNotice error={form.error} />
      <div className="row end">
        <button
          type="button"
          className="button"
          disabled={form.sending}
          onClick={() => {
            form.discard();
            setOpened(false);
          }}
        >
          {t("Discard")}
        </button>
        <button type="submit" className="button primary" disabled={!form.dirty} aria-disabled={form.sending}>
          {form.sending ? t("Sending…") : t("Ask again")}
        </button>
      </div>
    </SendForm>
  );
}

function focusFirstField(fields: HTMLElement | null) {
  fields?.querySelector<HTMLElement>("input, select, textarea")?.focus();
}
