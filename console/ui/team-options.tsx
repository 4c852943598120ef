import { shownTitle, useTeams } from "./words.ts";

/** One `<option>` for each team that loads. */
export const TeamOptions = () =>
  useTeams()?.map((team) => (
    <option key={team.name} value={team.name}>
      {shownTitle(team)}
    </option>
  ));
