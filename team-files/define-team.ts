import { z } from "zod";
import { PlenumError } from "../contracts/errors.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { SpecialistFile, TeamFile } from "../contracts/team.ts";
import type { LangChainTool } from "../tools/to-tool.ts";
import type { Tool } from "../tools/tool.ts";
import { assembleTeam } from "./assemble-team.ts";
import type { Team } from "./team.ts";

/** A string names a tool of one of the team's MCP servers. */
type ToolList = (Tool | LangChainTool | string)[];

export interface SpecialistDefinition extends Omit<z.input<typeof SpecialistFile>, "grounding" | "tools" | "output"> {
  name: string;
  prompt?: string;
  grounding?: ToolList;
  tools?: ToolList;
  output?: z.ZodObject;
}

export interface TeamDefinition extends Omit<z.input<typeof TeamFile>, "tools" | "order" | "facts"> {
  name: string;
  facts?: z.ZodObject;
  specialists: SpecialistDefinition[];
}

/** A team in code, with the keys of a team folder. Paths to documents start from the working directory. */
export async function defineTeam({ name, specialists, facts, ...settings }: TeamDefinition): Promise<Team> {
  const where = `Team ${name}`;
  const namesOf = (list: ToolList) => list.map((tool) => (typeof tool === "string" ? tool : tool.name));
  const listed = specialists.flatMap(({ grounding = [], tools = [] }) => [...grounding, ...tools]);
  // A folder names its zod objects by their exports. Here they are named by their place.
  const schemas = new Map<string, z.ZodObject>();
  const named = (place: string, schema: z.ZodObject | undefined) => {
    if (schema === undefined) return undefined;
    if (!(schema instanceof z.ZodObject))
      throw new PlenumError("bad_team", `${where}: ${place} must be a zod 4 object.`);
    schemas.set(place, schema);
    return place;
  };
  return assembleTeam({
    name,
    where,
    folder: null,
    settings: parseWith(TeamFile, { ...settings, facts: named("facts", facts) }, "bad_team", where),
    specialists: specialists.map(({ name, prompt = "", grounding = [], tools = [], output, ...rest }) => {
      const place = `${where}, specialist ${name}`;
      const own = {
        ...rest,
        grounding: namesOf(grounding),
        tools: namesOf(tools),
        output: named(`the output of ${name}`, output),
      };
      return { name, where: place, prompt: prompt.trim(), settings: parseWith(SpecialistFile, own, "bad_team", place) };
    }),
    tools: [...new Set(listed)].filter((tool) => typeof tool !== "string"),
    schemas,
    hashes: {},
  });
}
