import type { TeamView } from "../../contracts/api.ts";
import { useDraft } from "../drafts/use-draft.ts";
import { language, t } from "../i18n/translate.ts";
import { Labelled, Toggle } from "../ui/fields.tsx";
import { dotted, itemsOf, linesOf } from "../ui/format.ts";
import { shownTitle, wordsFor } from "../ui/words.ts";
import { EditForm } from "./edit-form.tsx";

const ROUNDS = [1, 2, 3, 4, 5];

function settingsOf({ description, route, review, rounds, decision, summary, stances, examples }: TeamView) {
  const lists = { stances: linesOf(stances), examples: linesOf(examples) };
  return { description, route, review, rounds, decision, summary, ...lists };
}

export function SettingsForm({ team }: { team: TeamView }) {
  const form = useDraft(
    `settings ${team.name}`,
    t("The settings of the team {{team}}", { team: shownTitle(team) }),
    settingsOf(team),
  );
  const { values, changes, change } = form;
  const words = wordsFor(team);
  const labelled = team.stances.filter(words.given).map((stance) => `${stance} = ${words.label(stance)}`);
  const body = { ...changes, stances: itemsOf(changes.stances), examples: itemsOf(changes.examples) };

  return (
    <EditForm team={team} form={form} valuesIn={settingsOf} path={[]} body={body}>
      <h2>{t("Settings")}</h2>
      <Labelled label={t("Description")} hint={team.descriptions?.[language()]}>
        <textarea className="short" required {...form.bind("description")} />
      </Labelled>
      <div className="pair">
        <Toggle
          label={t("Peer review")}
          hint={t("Specialists check one another's opinions, then revise or hold.")}
          checked={values.review}
          onChange={(review) => change({ review })}
        />
        <Toggle
          label={t("A person decides")}
          hint={t("Each case waits for a verdict and a note.")}
          checked={values.decision}
          onChange={(decision) => change({ decision })}
        />
      </div>
      <div className="pair">
        <Labelled label={t("Rounds of review")}>
          <select value={values.rounds} onChange={(event) => change({ rounds: Number(event.target.value) })}>
            {ROUNDS.map((number) => (
              <option key={number} value={number}>
                {t("At most {{number}}", { number })}
              </option>
            ))}
          </select>
        </Labelled>
        <Labelled label={t("Who is consulted")}>
          <select {...form.bind("route")}>
            <option value="auto">{t("Whoever fits the request")}</option>
            <option value="all">{t("Everyone")}</option>
          </select>
        </Labelled>
        <Labelled label={t("Summary")}>
          <select {...form.bind("summary")}>
            <option value="leads">{t("Each specialist's opening sentence")}</option>
            <option value="brief">{t("The bottom line, by the model")}</option>
            <option value="full">{t("One whole answer, by the model")}</option>
          </select>
        </Labelled>
      </div>
      <Labelled
        label={t("Stances")}
        hint={dotted(
          t("Write one on each line. Each specialist takes one, and so does the person who decides."),
          labelled.join(", "),
        )}
      >
        <textarea {...form.bind("stances")} />
      </Labelled>
      <Labelled
        label={t("Example requests")}
        hint={t("Write one on each line. They are offered when someone starts a case.")}
      >
        <textarea {...form.bind("examples")} />
      </Labelled>
    </EditForm>
  );
}
