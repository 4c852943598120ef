import type { TeamView } from "../../contracts/api.ts";
import { useDraft } from "../drafts/use-draft.ts";
import { Labelled, Toggle } from "../ui/fields.tsx";
import { itemsOf, linesOf } from "../ui/format.ts";
import { EditForm } from "./edit-form.tsx";

const ROUNDS = [1, 2, 3, 4, 5];

function settingsOf({ description, route, review, rounds, decision, summary, stances, examples }: TeamView) {
  const lists = { stances: linesOf(stances), examples: linesOf(examples) };
  return { description, route, review, rounds, decision, summary, ...lists };
}

export function SettingsForm({ team }: { team: TeamView }) {
  const form = useDraft(`settings ${team.name}`, `The settings of the team ${team.name}`, settingsOf(team));
  const { values, changes, change } = form;
  const body = { ...changes, stances: itemsOf(changes.stances), examples: itemsOf(changes.examples) };

  return (
    <EditForm team={team} form={form} valuesIn={settingsOf} path={[]} body={body}>
      <h2>Settings</h2>
      <Labelled label="Description">
        <textarea className="short" required {...form.bind("description")} />
      </Labelled>
      <div className="pair">
        <Toggle
          label="Peer review"
          hint="Specialists check one another's opinions, then revise or hold."
          checked={values.review}
          onChange={(review) => change({ review })}
        />
        <Toggle
          label="A person decides"
          hint="Each case waits for a verdict and a note."
          checked={values.decision}
          onChange={(decision) => change({ decision })}
        />
      </div>
      <div className="pair">
        <Labelled label="Rounds of review">
          <select value={values.rounds} onChange={(event) => change({ rounds: Number(event.target.value) })}>
            {ROUNDS.map((number) => (
              <option key={number} value={number}>
                At most {number}
              </option>
            ))}
          </select>
        </Labelled>
        <Labelled label="Who is consulted">
          <select {...form.bind("route")}>
            <option value="auto">Whoever fits the request</option>
            <option value="all">Everyone</option>
          </select>
        </Labelled>
        <Labelled label="Summary">
          <select {...form.bind("summary")}>
            <option value="leads">Each specialist's opening sentence</option>
            <option value="brief">The bottom line, by the model</option>
            <option value="full">One whole answer, by the model</option>
          </select>
        </Labelled>
      </div>
      <Labelled label="Stances" hint="One a line. Each specialist takes one, and so does the person who decides.">
        <textarea {...form.bind("stances")} />
      </Labelled>
      <Labelled label="Example requests" hint="One a line. They are offered when someone starts a case.">
        <textarea {...form.bind("examples")} />
      </Labelled>
    </EditForm>
  );
}
