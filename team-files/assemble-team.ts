import { z } from "zod";
import { findTitled } from "../contracts/labels.ts";
import { enforceLimit } from "../contracts/limits.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { Name, type Specialist, type SpecialistFile, type TeamFile } from "../contracts/team.ts";
import type { Model } from "../model/model.ts";
import { McpConnection } from "../tools/mcp/mcp-connection.ts";
import { SEARCH_TOOL } from "../tools/search-tool.ts";
import { type LangChainTool, toTool } from "../tools/to-tool.ts";
import type { Tool } from "../tools/tool.ts";
import { openLibraries } from "./open-libraries.ts";
import { refuse, requireKnown } from "./refuse.ts";
import type { RemoteAgent, Team } from "./team.ts";

/** `where` names the file, or the place in code, in errors. */
export interface SpecialistParts {
  name: string;
  where: string;
  settings: SpecialistFile;
  prompt: string;
  model?: Model;
}

interface TeamParts {
  name: string;
  where: string;
  folder: string | null;
  settings: TeamFile;
  specialists: SpecialistParts[];
  tools: (Tool | LangChainTool)[];
  /** The zod objects that `facts` and `output` may name. */
  schemas: Map<string, z.ZodObject>;
  hashes: Record<string, string>;
}

const ADD_TOOLS =
  ' To add one, export tool({ name, description, schema, run }) from a module, and name that in team.yaml: "tools: ./tools.ts".';

const ToolShape = z.object({
  name: z.string().regex(/^[\w-]{1,64}$/, "must be up to 64 ASCII letters, digits, _ or -"),
  description: z.string().min(1),
  schema: z.custom((schema) => schema instanceof z.ZodType, "must be a zod 4 schema"),
});

/** Checks that a team's parts fit together, and opens its documents. Both `loadTeam` and `defineTeam` end here. */
export async function assembleTeam(given: TeamParts): Promise<Team> {
  const parts = withNames(given);
  const { name, where, folder } = parts;
  const { tools: _, facts: factsName, mcpServers, endpoints, ...settings } = parts.settings;
  const tools = await collectTools(parts);
  checkMembers(parts);
  checkQuestions(parts, [...tools.keys()]);
  for (const member of parts.specialists) checkSpecialist(member, parts, tools);

  const place = ({ name }: SpecialistParts) => [...settings.order, name].indexOf(name);
  const members = parts.specialists.toSorted((a, b) => place(a) - place(b));
  const hashes = { ...parts.hashes };
  const models = new Map(members.flatMap(({ name, model }) => (model ? [[name, model] as const] : [])));
  const outputs = new Map<string, z.ZodObject>();
  const remotes = new Map<string, RemoteAgent>();
  const specialists: Specialist[] = [];
  for (const member of members) {
    const { url, headers = {}, output, ...own } = member.settings;
    specialists.push({ name: member.name, ...own, prompt: member.prompt, remote: url !== undefined });
    if (output) outputs.set(member.name, schemaNamed(parts, member.where, "output", output));
    if (url) remotes.set(member.name, remoteOf({ url, headers }, member.where));
  }
  const filled = expandVariables({ endpoints, mcpServers }, where);
  const servers = Object.entries(filled.mcpServers).map(
    ([server, own]) => [server, new McpConnection(server, own, folder ?? process.cwd())] as const,
  );
  const facts = factsName ? schemaNamed(parts, where, "facts", factsName) : null;
  const libraries = await openLibraries(parts, Object.keys(facts?.shape ?? {}));
  for (const document of [...libraries.values()].flatMap(({ documents }) => documents)) {
    hashes[document.name] = document.hash;
  }
  const resources = {
    folder,
    tools,
    facts,
    models,
    outputs,
    libraries,
    remotes,
    endpoints: filled.endpoints,
    mcpServers: new Map(servers),
  };
  return { name, ...settings, ...(facts && { facts: fieldsOf(facts) }), specialists, hashes, resources };
}

/** Replaces titles with names in `order` and `reviews`, which may refer to a specialist by either. */
function withNames(parts: TeamParts): TeamParts {
  const all = parts.specialists.map(({ name, settings: { title } }) => ({ name, title }));
  const nameOf = (given: string) => findTitled(all, given)?.name ?? given;
  return {
    ...parts,
    settings: { ...parts.settings, order: parts.settings.order.map(nameOf) },
    specialists: parts.specialists.map((member) => {
      const { reviews } = member.settings;
      return reviews ? { ...member, settings: { ...member.settings, reviews: reviews.map(nameOf) } } : member;
    }),
  };
}

function schemaNamed({ schemas }: TeamParts, where: string, key: string, name: string): z.ZodObject {
  const known = [...schemas.keys()].join(", ") || "none";
  const remedy = `Add "export const ${name} = z.object({ … })" to it.`;
  return (
    schemas.get(name) ??
    refuse(where, `${key}: the tools module exports no zod object "${name}". It has: ${known}. ${remedy}`)
  );
}

/** The fields are converted to plain JSON Schema, since each turn stores them. */
const fieldsOf = (schema: z.ZodObject): Team["facts"] =>
  JSON.parse(JSON.stringify(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }).properties ?? {}));

async function collectTools({ tools: given, where }: TeamParts): Promise<Map<string, Tool>> {
  const tools = new Map<string, Tool>();
  for (const tool of await Promise.all(given.map(toTool))) {
    parseWith(ToolShape, tool, "bad_team", `${where}: tool "${tool.name}"`);
    if (tools.has(tool.name) || tool.name === SEARCH_TOOL)
      refuse(where, `two tools are named "${tool.name}". Rename one.`);
    tools.set(tool.name, tool);
  }
  return tools;
}

function checkMembers({ specialists, settings, where }: TeamParts): void {
  enforceLimit("MAX_SPECIALISTS", specialists.length, `${where}: the team`);
  if (specialists.every((member) => member.settings.critic)) {
    refuse(
      where,
      "the team has nobody to write an opinion. Add a specialist, such as expert.md, that is not a critic.",
    );
  }
  const names = specialists.map(({ name }) => name);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice) refuse(where, `two specialists are named "${twice}". Rename one.`);
  requireKnown(where, "order", "specialist", settings.order, names);
}

function checkQuestions({ settings: { questions = [], stances }, where }: TeamParts, tools: string[]): void {
  for (const { yes, no, unknown, tool } of questions) {
    const named = [yes, no, unknown].filter((stance) => stance !== undefined);
    requireKnown(where, "questions", "stance", named, stances);
    requireKnown(where, "questions", "tool", tool ? [tool] : [], tools);
  }
}

function checkSpecialist(
  { name, where, settings, prompt }: SpecialistParts,
  team: TeamParts,
  tools: Map<string, Tool>,
) {
  parseWith(Name, name, "bad_team", `${where}: the name "${name}"`);
  if (name === "supervisor") refuse(where, 'the name "supervisor" is taken. Rename this specialist.');
  const peers = team.specialists.map((peer) => peer.name).filter((peer) => peer !== name);
  requireKnown(where, "reviews", "peer", settings.reviews ?? [], peers);
  if (settings.url) {
    const local = (["grounding", "tools", "documents", "output", "model", "endpoint"] as const).find(
      (key) => settings[key]?.length,
    );
    if (local) refuse(where, `${local} has no effect on a remote agent. Remove it, or remove url.`);
    return;
  }
  if (!prompt) refuse(where, "the prompt is empty. Write it under the front matter, or give the url of an A2A agent.");
  if (settings.headers) refuse(where, "headers are only sent to a remote agent. Add its url, or remove them.");
  if (settings.endpoint) {
    requireKnown(where, "endpoint", "endpoint", [settings.endpoint], Object.keys(team.settings.endpoints));
    if (!settings.model) refuse(where, "endpoint needs model: the name that the model has on that server.");
  }

  // An MCP server's tools, `server/tool` or `server/*`, are known only once it runs.
  const servers = Object.keys(team.settings.mcpServers).map((server) => `${server}/*`);
  const known = [...tools.keys(), SEARCH_TOOL, ...servers];
  for (const key of ["grounding", "tools"] as const) {
    const named = settings[key].filter((tool) => !servers.includes(tool.replace(/\/.+/, "/*")));
    requireKnown(where, key, "tool", named, known, tools.size || servers.length ? "" : ADD_TOOLS);
  }
  const needy = settings.grounding.find((tool) => tools.get(tool)?.schema.safeParse({}).success === false);
  if (needy)
    refuse(
      where,
      `grounding: "${needy}" first runs with no arguments, as every grounding tool does. Make its arguments optional, or list it under tools.`,
    );
}

function remoteOf(written: RemoteAgent, where: string): RemoteAgent {
  const remote = expandVariables(written, where);
  if (!z.url({ protocol: /^https?$/ }).safeParse(remote.url).success) {
    refuse(where, `url: "${written.url}" is not an address. Give one such as http://localhost:9000.`);
  }
  return remote;
}

const VARIABLE = /\$\{(\w+)(?::-([^}]*))?\}/g;

/** Fills in `${VAR}` and `${VAR:-default}` from the environment, in every string of a JSON value. */
function expandVariables<Value extends object>(value: Value, where: string): Value {
  const fill = (_match: string, name: string, fallback?: string) =>
    (process.env[name] || fallback) ??
    refuse(where, `the variable ${name} is not set. Set it in the environment or in .env.`);
  return JSON.parse(JSON.stringify(value), (_key, item) =>
    typeof item === "string" ? item.replace(VARIABLE, fill) : item,
  );
}
