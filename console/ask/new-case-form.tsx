import { CornerDownRight } from "lucide-react";
import { useRef, useState } from "react";
import { useLocation } from "wouter";
import type { TeamView } from "../../contracts/api.ts";
import type { Case } from "../../contracts/case.ts";
import { languageTag } from "../../contracts/language.ts";
import { NO_ATTACHMENTS, withFiles } from "../api/attachments.ts";
import { writeApi } from "../api/call-api.ts";
import { refreshCaseList } from "../api/queries.ts";
import type { Form } from "../drafts/use-draft.ts";
import { language, t } from "../i18n/translate.ts";
import { ShownTeam, shownTitle } from "../ui/words.ts";
import { type Choices, Composer, consultable, type Message } from "./composer.tsx";
import { FactFields, type FactTexts, factsIn } from "./fact-fields.tsx";

const MOST_EXAMPLES = 4;

/** The message goes to whichever team is chosen. Choices and facts are kept for each team, by its name. */
interface NewCase extends Message {
  choices: Record<string, Partial<Choices>>;
  facts: Record<string, FactTexts>;
}

export const NO_CASE: NewCase = { request: "", ...NO_ATTACHMENTS, choices: {}, facts: {} };

function examplesOf({ examples, specialists }: TeamView): string[] {
  const all = examples.length > 0 ? examples : specialists.flatMap((role) => role.examples.slice(0, 1));
  const inOwnLanguage = all.filter((example) => (languageTag(example) ?? "en") === language());
  return [...new Set(inOwnLanguage.length > 0 ? inOwnLanguage : all)].slice(0, MOST_EXAMPLES);
}

export function NewCaseForm({ team, form }: { team: TeamView | undefined; form: Form<NewCase> }) {
  const [, navigate] = useLocation();
  const input = useRef<HTMLTextAreaElement>(null);
  const [lastExample, setLastExample] = useState("");
  const { request, choices, facts } = form.values;
  const name = team?.name ?? "";
  const { review, only: chosen = [] } = choices[name] ?? {};
  const only = team ? consultable(team, chosen) : [];
  const given = facts[name] ?? {};
  const examples = team ? examplesOf(team) : [];

  function giveFacts(more: FactTexts) {
    const texts = Object.entries({ ...given, ...more }).filter(([, text]) => text !== "");
    const { [name]: _, ...others } = facts;
    form.change({ facts: texts.length > 0 ? { ...others, [name]: Object.fromEntries(texts) } : others });
  }

  /** An example replaces an earlier example, and goes after the person's own words. */
  function addExample(example: string) {
    const own = (
      request.endsWith(lastExample) ? request.slice(0, request.length - lastExample.length) : request
    ).trim();
    form.change({ request: own ? `${own}\n\n${example}` : example });
    setLastExample(example);
    input.current?.focus();
  }

  function send() {
    const fields = {
      ...{ team: name, request, review },
      only: only.length > 0 ? only : undefined,
      facts: facts[name] && factsIn(given, team?.facts),
    };
    form.send({
      send: async (key) =>
        writeApi<Case>(key, ["cases"], { body: await withFiles(fields, form.values) }).finally(
          () => void refreshCaseList(),
        ),
      onDone: ({ id }) => navigate(`/cases/${id}`),
    });
  }

  return (
    <>
      <Composer
        ref={input}
        label={t("Request")}
        placeholder={
          team
            ? t("Write to the {{team}} team, and drop in any documents…", { team: shownTitle(team) })
            : t("Choose a team above…")
        }
        action={t("Ask")}
        form={form}
        team={team}
        choices={{ review: review ?? team?.review ?? false, only }}
        onChoose={(more) => form.change({ choices: { ...choices, [name]: { ...choices[name], ...more } } })}
        onSend={send}
      >
        {team?.facts && (
          <ShownTeam value={team}>
            <GivenFacts key={name} schemas={team.facts} texts={given} onChange={giveFacts} />
          </ShownTeam>
        )}
      </Composer>
      {examples.length > 0 && (
        <section className="examples">
          <h2 className="eyebrow">{t("Try an example")}</h2>
          {examples.map((example) => (
            <button key={example} type="button" disabled={form.sending} onClick={() => addExample(example)}>
              <CornerDownRight />
              <span className="clamp">{example}</span>
            </button>
          ))}
        </section>
      )}
    </>
  );
}

function GivenFacts(props: Parameters<typeof FactFields>[0]) {
  const given = Object.keys(props.texts).length;
  const [startsOpen] = useState(given > 0);
  return (
    <details className="given-facts" open={startsOpen}>
      <summary>
        {t("Give facts")}{" "}
        <span className="hint">
          {given > 0 ? t("{{given}} given", { given }) : t("Optional. The team uses these in place of what it reads.")}
        </span>
      </summary>
      <FactFields {...props} />
    </details>
  );
}
