import type { TeamView } from "../../contracts/api.ts";
import { Labelled, Toggle } from "../ui/fields.tsx";
import { bindText, EditForm } from "./edit-form.tsx";
import { editTeam } from "./edit-team.ts";
import { itemsOf, linesOf } from "./list-lines.ts";
import { useEdit } from "./use-edit.ts";

const ROUNDS = [1, 2, 3, 4, 5];

export function SettingsForm({ team }: { team: TeamView }) {
  const { description, route, review, rounds, decision, summary } = team;
  const lists = { stances: linesOf(team.stances), examples: linesOf(team.examples) };
  const stored = { description, route, review, rounds, decision, summary, ...lists };
  const edit = useEdit("settings", team, stored, ({ stances, examples, ...changes }, version) => {
    const body = { ...changes, stances: itemsOf(stances), examples: itemsOf(examples) };
    return editTeam([team.name], { method: "PATCH", query: { version }, body });
  });
  const { values, change } = edit;

  return (
    <EditForm edit={edit}>
      <h2>Settings</h2>
      <Labelled label="Description">
        <textarea className="short" required {...bindText(edit, "description")} />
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
          <select {...bindText(edit, "route")}>
            <option value="auto">Whoever fits the request</option>
            <option value="all">Everyone</option>
          </select>
        </Labelled>
        <Labelled label="Summary">
          <select {...bindText(edit, "summary")}>
            <option value="brief">The bottom line</option>
            <option value="full">One integrated answer</option>
          </select>
        </Labelled>
      </div>
      <Labelled label="Stances" hint="One a line. Each specialist takes one, and so does the person who decides.">
        <textarea {...bindText(edit, "stances")} />
      </Labelled>
      <Labelled label="Example requests" hint="One a line. They are offered when someone starts a case.">
        <textarea {...bindText(edit, "examples")} />
      </Labelled>
    </EditForm>
  );
}
