import type { TeamView } from "../../contracts/api.ts";
import { type callApi, hasCode, readApi } from "../api/call-api.ts";
import { queryClient, teamQuery, teamsQuery } from "../api/queries.ts";

/** Sends one edit under `api/teams`, and shows the team as it is afterwards: also when the edit was stale. */
export async function editTeam(path: string[], call: Parameters<typeof callApi>[1]): Promise<TeamView> {
  try {
    const team = await readApi<TeamView>(["teams", ...path], call);
    queryClient.setQueryData(teamQuery(team.name).queryKey, team);
    void queryClient.invalidateQueries({ queryKey: teamsQuery.queryKey, exact: true });
    return team;
  } catch (error) {
    if (hasCode(error, "conflict")) await queryClient.invalidateQueries(teamsQuery);
    throw error;
  }
}
