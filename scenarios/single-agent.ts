import { paragraphs } from "../agents/prompt-parts.ts";
import type { Passage } from "../contracts/document.ts";
import type { Specialist } from "../contracts/team.ts";
import { interleave } from "../documents/search/interleave.ts";
import type { Library } from "../documents/search/library.ts";
import type { Team } from "../team-files/team.ts";

const SINGLE_AGENT = "generalist";

const unique = <Item>(items: Item[]) => [...new Set(items)];

/** A team of one, on the default model, with every specialist's prompt, tools and documents. */
export function singleAgent(team: Team): Team {
  const all = (key: "grounding" | "tools" | "documents") => unique(team.specialists.flatMap((own) => own[key]));
  // A paragraph that several prompts share is said once. Someone else's agent has only its description to give.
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
  const parts = unique([...team.resources.libraries.values()]);
  const libraries = new Map(parts.length ? [[SINGLE_AGENT, joinLibraries(parts)]] : []);
  return {
    ...team,
    route: "all",
    order: [],
    specialists: [generalist],
    resources: { ...team.resources, libraries, remotes: new Map() },
  };
}

function joinLibraries(libraries: Library[]): Library {
  // Each library has its own object for a passage that several hold, and repeats are found by identity.
  const seen = new Map<string, Passage>();
  const shared = (passage: Passage) => {
    const key = `${passage.source}\n${passage.text}`;
    if (!seen.has(key)) seen.set(key, passage);
    return seen.get(key) ?? passage;
  };
  const parts = libraries.map(
    (library): Library => ({ ...library, search: (...asked) => library.search(...asked).map(shared) }),
  );
  const [first] = libraries as [Library];
  return {
    ...first,
    own: unique(libraries.flatMap(({ own }) => own)),
    alwaysRead: new Set(libraries.flatMap(({ alwaysRead }) => [...alwaysRead])),
    parts,
    documents: [...new Map(parts.flatMap(({ documents }) => documents.map((one) => [one.name, one]))).values()],
    search: (query, limit) => interleave(parts.map((part) => part.search(query, limit))).slice(0, limit),
  };
}
