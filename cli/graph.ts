import { drawMermaid } from "../graphs/describe-graph.ts";
import { findTeam } from "../team-files/find-team.ts";
import { print } from "./terminal.ts";

export async function graph({ team, review }: { team: string; review?: boolean }): Promise<void> {
  print((await drawMermaid(await findTeam(team), review)).trimEnd());
}
