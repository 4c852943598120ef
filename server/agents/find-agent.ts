import type { CardFacts } from "../../a2a-servers/hosting/agent-card.ts";
import { PlenumError } from "../../contracts/errors.ts";
import type { Specialist } from "../../contracts/team.ts";
import type { Team } from "../../team-files/team.ts";
import type { ServedTeams } from "../served-teams.ts";

/** Without `specialist`, the agent is the whole team. */
export interface FoundAgent {
  team: Team;
  specialist?: Specialist;
}

/** `name` is `<team>` or `<team>.<specialist>`. Only a team's name may hold a dot. */
export async function findAgent(teams: ServedTeams, name: string, alone?: string): Promise<FoundAgent> {
  const served = teams.names();
  const [, teamName = "", own] = (served.includes(name) ? ["", name] : /^(.+)\.([^.]+)$/s.exec(name)) ?? [];
  const team = served.includes(teamName) && (alone ?? name) === name ? await teams.find(teamName) : undefined;
  const specialist = team?.specialists.find((each) => each.name === own);
  if (team && (specialist || !own)) return { team, specialist };
  const known = alone ?? team?.specialists.map((each) => `${team.name}.${each.name}`).join(", ");
  const remedy = known ? `There is: ${known}` : "Agents are at /agents/<team> and /agents/<team>.<specialist>";
  throw new PlenumError("not_found", `There is no agent ${JSON.stringify(name.slice(0, 200))}. ${remedy}.`);
}

/** The agent's name for a specialist that is to be served alone. */
export async function nameAlone(teams: ServedTeams, only: string): Promise<string> {
  const [name, ...others] = teams.names();
  if (!name || others.length) throw new PlenumError("bad_settings", "--only needs one --team: the specialist's own.");
  const known = (await teams.find(name)).specialists.map((each) => each.name);
  if (known.includes(only)) return `${name}.${only}`;
  throw new PlenumError(
    "bad_settings",
    `--only: "${only}" is not in the ${name} team. Choose one of: ${known.join(", ")}.`,
  );
}

export function cardFacts({ team, specialist }: FoundAgent): Omit<CardFacts, "url" | "needsToken"> {
  const authors = team.specialists.filter(({ critic }) => !critic);
  if (!specialist)
    return { ...team, skills: [team, ...authors.filter(({ name }) => name !== team.name)], takesTasks: false };
  const caveat = specialist.critic ? " It only reviews for a Plenum supervisor, and answers no plain message." : "";
  return { ...specialist, description: specialist.description + caveat, takesTasks: !specialist.remote };
}
