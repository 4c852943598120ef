import type { TeamSnapshot } from "../../contracts/team.ts";
import { Avatar } from "../ui/avatar.tsx";
import { Chip } from "../ui/fields.tsx";
import { labelOf } from "../ui/format.ts";

interface Props {
  team: Pick<TeamSnapshot, "route" | "specialists">;
  /** Empty leaves the choice to the team. */
  only: string[];
  onChange(only: string[]): void;
}

export function ConsultChoices({ team, only, onChange }: Props) {
  const authors = team.specialists.filter(({ critic }) => !critic);
  if (authors.length < 2) return null;
  return (
    <fieldset className="row" aria-label="Specialists to consult">
      <span className="hint">Consult</span>
      <Chip type="checkbox" checked={only.length === 0} onChange={() => onChange([])}>
        {team.route === "all" ? "Everyone" : "Whoever fits"}
      </Chip>
      {authors.map(({ name, description }) => (
        <Chip
          key={name}
          type="checkbox"
          title={description}
          checked={only.includes(name)}
          onChange={() => onChange(only.includes(name) ? only.filter((other) => other !== name) : [...only, name])}
        >
          <Avatar name={name} team={team} />
          {labelOf(name)}
        </Chip>
      ))}
    </fieldset>
  );
}
