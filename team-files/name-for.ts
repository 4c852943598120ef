import { titleOf } from "../contracts/labels.ts";
import { type Label, Name } from "../contracts/team.ts";
import { hashOf } from "../documents/hash-of.ts";

/**
 * Returns the name of a team or specialist, and makes one from the title if there is none. "Claims desk" gives
 * `claims-desk`, and "보상 심사" gives a name such as `team-3fa2c1`. The same title always gives the same name.
 */
export function nameFor(kind: "team" | "role", { name, title }: { name?: string; title?: Label | null }): string {
  if (name) return name;
  const text = titleOf({ name: "", title: title ?? undefined })
    .normalize("NFKC")
    .toLowerCase();
  const slug = text.trim().replace(/\s+/g, "-");
  return Name.safeParse(slug).success ? slug : `${kind}-${hashOf(slug).slice(0, 6)}`;
}
