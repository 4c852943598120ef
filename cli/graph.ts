import { drawMermaid } from "../graphs/describe-graph.ts";
import { findTeam } from "../team-files/find-team.ts";
import { print } from "./terminal.ts";

export async function graph({ team, review, xray }: { team: string; review?: boolean; xray?: boolean }): Promise<void> {
  print((await drawMermaid(await findTeam(team), review, xray)).trimEnd());
}
