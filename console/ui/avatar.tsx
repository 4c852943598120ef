import { use } from "react";
import type { Audience } from "../../contracts/labels.ts";
import { ShownTeam, wordsFor } from "./words.ts";

const FIRST_HUE = 265;
// The golden angle keeps any number of hues apart.
const HUE_STEP = 137.5;

/** A specialist has one colour everywhere, from its place in the team. */
export function Avatar({ name, team }: { name: string; team: Audience["team"] }) {
  const hue = FIRST_HUE + HUE_STEP * (team.specialists ?? []).findIndex((specialist) => specialist.name === name);
  // Inside a turn, the context also holds any titles that the team has been given since that turn.
  const title = wordsFor({ specialists: [...(use(ShownTeam).specialists ?? []), ...(team.specialists ?? [])] }).role(
    name,
  );
  const [initial = ""] = title.normalize();
  const style: Record<string, number> = { "--hue": hue % 360 };
  return <span className="avatar" style={style} data-initial={initial.toUpperCase()} aria-hidden />;
}
