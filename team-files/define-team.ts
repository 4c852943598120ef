import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { z } from "zod";
import { PlenumError } from "../contracts/errors.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { type Label, SpecialistFile, TeamFile } from "../contracts/team.ts";
import type { Model } from "../model/model.ts";
import { toModel } from "../model/resolve-models.ts";
import type { LangChainTool } from "../tools/to-tool.ts";
import type { Tool } from "../tools/tool.ts";
import { assembleTeam } from "./assemble-team.ts";
import { nameFor } from "./name-for.ts";
import type { Team } from "./team.ts";

/** A string names a tool of one of the team's MCP servers. */
type ToolList = (Tool | LangChainTool | string)[];

export interface SpecialistDefinition
  extends Omit<z.input<typeof SpecialistFile>, "grounding" | "tools" | "output" | "model"> {
  /** If there is no name, one is made from the `title`. */
  name?: string;
  prompt?: string;
  grounding?: ToolList;
  tools?: ToolList;
  output?: z.ZodObject;
  /** The name of a model on the default server or on `endpoint`, or any LangChain chat model. */
  model?: string | Model | BaseChatModel;
}

export interface TeamDefinition<
  Stance extends string = string,
  Specialists extends readonly SpecialistDefinition[] = SpecialistDefinition[],
> extends Omit<z.input<typeof TeamFile>, "tools" | "order" | "facts" | "stances"> {
  /** If there is no name, one is made from the `title`. */
  name?: string;
  stances?: readonly Stance[];
  facts?: z.ZodObject;
  specialists: Specialists;
}

type OutputsOf<Specialists extends readonly SpecialistDefinition[]> = {
  [Each in Specialists[number] as Each extends { name: infer Name extends string } ? Name : string]: Each extends {
    output: infer Schema;
  }
    ? z.output<Schema>
    : undefined;
};

function requireName(kind: "team" | "role", named: { name?: string; title?: Label }): string {
  if (named.name || named.title) return nameFor(kind, named);
  throw new PlenumError(
    "bad_team",
    `defineTeam: each ${kind === "role" ? "specialist" : kind} needs a name or a title.`,
  );
}

/**
 * Defines a team in code, with the same keys as a team folder. Paths to documents are relative to the working
 * directory.
 */
export async function defineTeam<
  const Stance extends string = string,
  const Specialists extends readonly SpecialistDefinition[] = SpecialistDefinition[],
>(definition: TeamDefinition<Stance, Specialists>): Promise<Team<Stance, OutputsOf<Specialists>>> {
  const { name: _, specialists, facts, ...settings } = definition;
  const name = requireName("team", definition);
  const where = `Team ${name}`;
  const namesOf = (list: ToolList) => list.map((tool) => (typeof tool === "string" ? tool : tool.name));
  const listed = specialists.flatMap(({ grounding = [], tools = [] }) => [...grounding, ...tools]);
  // A team folder refers to its zod objects by their export names. Here they have none, so each is named after where it
  // is used.
  const schemas = new Map<string, z.ZodObject>();
  const named = (place: string, schema: z.ZodObject | undefined) => {
    if (schema === undefined) return undefined;
    if (!(schema instanceof z.ZodObject))
      throw new PlenumError("bad_team", `${where}: ${place} must be a zod 4 object.`);
    schemas.set(place, schema);
    return place;
  };
  const team = await assembleTeam({
    name,
    where,
    folder: null,
    settings: parseWith(TeamFile, { ...settings, facts: named("facts", facts) }, "bad_team", where),
    specialists: specialists.map((specialist) => {
      const { name: _, prompt = "", grounding = [], tools = [], output, model: given, ...rest } = specialist;
      const name = requireName("role", specialist);
      const place = `${where}, specialist ${name}`;
      const model = typeof given === "object" ? toModel(given) : undefined;
      const own = {
        ...rest,
        grounding: namesOf(grounding),
        tools: namesOf(tools),
        output: named(`the output of ${name}`, output),
        ...(given && { model: model?.name ?? given }),
      };
      const settings = parseWith(SpecialistFile, own, "bad_team", place);
      return { name, where: place, prompt: prompt.trim(), settings, model };
    }),
    tools: [...new Set(listed)].filter((tool) => typeof tool !== "string"),
    schemas,
    hashes: {},
  });
  return team as Team<Stance, OutputsOf<Specialists>>;
}
