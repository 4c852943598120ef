import type { z } from "zod";
import { parseWith } from "../../contracts/parse-with.ts";
import { SpecialistFile, TeamFile } from "../../contracts/team.ts";
import type { Tool } from "../tool.ts";
import { assembleTeam } from "./assemble-team.ts";
import type { Team } from "./team.ts";
import type { LangChainTool } from "./to-tool.ts";

/** A string names a tool of one of the team's MCP servers. */
type ToolList = (Tool | LangChainTool | string)[];

export interface SpecialistDefinition extends Omit<z.input<typeof SpecialistFile>, "grounding" | "tools"> {
  name: string;
  prompt?: string;
  grounding?: ToolList;
  tools?: ToolList;
}

export interface TeamDefinition extends Omit<z.input<typeof TeamFile>, "tools" | "order"> {
  name: string;
  specialists: SpecialistDefinition[];
}

/** A team in code, with the keys of a team folder. Paths to documents start from the working directory. */
export async function defineTeam({ name, specialists, ...settings }: TeamDefinition): Promise<Team> {
  const where = `Team ${name}`;
  const namesOf = (list: ToolList) => list.map((tool) => (typeof tool === "string" ? tool : tool.name));
  const listed = specialists.flatMap(({ grounding = [], tools = [] }) => [...grounding, ...tools]);
  return assembleTeam({
    name,
    where,
    folder: null,
    settings: parseWith(TeamFile, settings, "bad_team", where),
    specialists: specialists.map(({ name, prompt = "", grounding = [], tools = [], ...rest }) => {
      const place = `${where}, specialist ${name}`;
      const own = { ...rest, grounding: namesOf(grounding), tools: namesOf(tools) };
      return { name, where: place, prompt: prompt.trim(), settings: parseWith(SpecialistFile, own, "bad_team", place) };
    }),
    tools: [...new Set(listed)].filter((tool) => typeof tool !== "string"),
    hashes: {},
  });
}
