import { paragraphs } from "../agents/prompt-parts.ts";
import type { Specialist } from "../contracts/team.ts";
import { Library } from "../documents/search/library.ts";
import type { Team } from "../team-files/team.ts";

const SINGLE_AGENT = "generalist";

const unique = <Item>(items: Item[]) => [...new Set(items)];

/** Turns a team into a single agent on the default model, with every specialist's prompt, tools and documents. */
export function singleAgent(team: Team): Team {
  const all = (key: "grounding" | "tools" | "documents") => unique(team.specialists.flatMap((own) => own[key]));
  // A paragraph that several prompts share is included once. A remote specialist has no prompt, so its description is
  // used.
  const roles = unique(team.specialists.flatMap(({ prompt, description }) => (prompt || description).split(/\n\s*\n/)));
  const generalist: Specialist = {
    name: SINGLE_AGENT,
    description: team.description,
    prompt: paragraphs(
      "You fill all of these roles alone. Give one answer, from those that the request needs.",
      ...roles,
    ),
    examples: [],
    grounding: all("grounding"),
    tools: all("tools"),
    documents: all("documents"),
    critic: false,
    remote: false,
  };
  const shelves = unique([...team.resources.libraries.values()].flatMap(({ shelves }) => shelves));
  const libraries = new Map(shelves.length ? [[SINGLE_AGENT, new Library(shelves)]] : []);
  return {
    ...team,
    route: "all",
    order: [],
    specialists: [generalist],
    resources: { ...team.resources, libraries, remotes: new Map() },
  };
}
