import type { BrokenTeam } from "../../contracts/api.ts";
import { Notice } from "./notice.tsx";

export function BrokenTeamNotice({ team }: { team: BrokenTeam }) {
  return (
    <Notice tone="bad" title={`The team “${team.name}” does not load`}>
      <p>{team.error.message}</p>
    </Notice>
  );
}
