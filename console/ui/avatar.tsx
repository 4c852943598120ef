const FIRST_HUE = 265;
// The golden angle keeps any number of hues apart.
const HUE_STEP = 137.5;

/** A specialist has one colour everywhere, from its place in the team. */
export function Avatar({ name, team }: { name: string; team: { specialists: { name: string }[] } }) {
  const hue = FIRST_HUE + HUE_STEP * team.specialists.findIndex((specialist) => specialist.name === name);
  const style: Record<string, number> = { "--hue": hue % 360 };
  return <span className="avatar" style={style} data-initial={name.charAt(0).toUpperCase()} aria-hidden />;
}
