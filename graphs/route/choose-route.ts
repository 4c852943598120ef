import { z } from "zod";
import { fitPrompt } from "../../agents/fit-prompt.ts";
import { paragraphs } from "../../agents/prompt-parts.ts";
import type { Route, TurnPlan } from "../../contracts/case.ts";
import type { Document } from "../../contracts/document.ts";
import { PlenumError } from "../../contracts/errors.ts";
import type { Specialist } from "../../contracts/team.ts";
import type { Model, ModelRequest } from "../../model/model.ts";
import type { Team } from "../../team-files/team.ts";
import type { EarlierTurn } from "../recall.ts";
import { routeInstructions, showRequest } from "./route-prompt.ts";
import { routeBySearch } from "./search/route-by-search.ts";

const TOKENS_PER_NAME = 30;
/** How many earlier requests the router reads, and how much of each attachment's start. */
const EARLIER_REQUESTS = 3;
const ATTACHMENT_CHARACTERS = 300;

export interface Routing {
  team: Team;
  plan: TurnPlan;
  earlier: EarlierTurn[];
  attachments: Document[];
  model: Model | null;
  call: Pick<ModelRequest, "caller" | "config" | "signal" | "onUsage">;
}

/** The agents come in the team's order. None means that the request is not for this team. */
export async function chooseRoute(routing: Routing): Promise<Route> {
  const { plan, model } = routing;
  const authors = plan.team.specialists.filter(({ critic }) => !critic);
  const inOrder = (chosen: string[]) => authors.map(({ name }) => name).filter((name) => chosen.includes(name));
  if (plan.options.only) return { agents: plan.options.only, by: "user" };
  if (plan.team.route === "all") return { agents: authors.map(({ name }) => name), by: "all" };
  const matches = inOrder(search(routing, authors));
  try {
    if (model) return { agents: inOrder(await askModel(routing, model, authors, matches)), by: "model" };
  } catch (error) {
    if (!(error instanceof PlenumError && error.code === "model_invalid_reply")) throw error;
  }
  return { agents: matches, by: "search" };
}

const showAttachment = ({ name, passages }: Document) =>
  `${name}: ${passages[0]?.text.slice(0, ATTACHMENT_CHARACTERS) ?? ""}`;

/** A request that names no subject is about its attachments, or goes on from the turn before. */
function search({ plan, earlier, attachments }: Routing, authors: Specialist[]): string[] {
  const byRequest = routeBySearch(authors, plan.request);
  if (byRequest.length) return byRequest;
  const before = earlier.at(-1);
  if (before) return before.agents.length ? before.agents : routeBySearch(authors, before.request);
  return routeBySearch(authors, attachments.map(showAttachment).join("\n"));
}

async function askModel(
  { plan, earlier, attachments, call }: Routing,
  model: Model,
  authors: Specialist[],
  matches: string[],
): Promise<string[]> {
  const names = authors.map(({ name }) => name);
  const system = routeInstructions(plan.team.description, authors);
  const background = [
    ...earlier
      .slice(-EARLIER_REQUESTS)
      .map(({ request }, index) => ({ text: `Asked earlier, and answered: ${request}`, rank: -index })),
    ...attachments.map((document) => ({ text: `Attached: ${showAttachment(document)}`, rank: 0 })),
  ];
  const { agents } = await model.choose({
    ...call,
    schema: z.object({ agents: z.array(z.enum(names)).meta({ maxItems: names.length }) }),
    maxTokens: TOKENS_PER_NAME * (names.length + 1),
    prompt: (room) =>
      fitPrompt(room, background, (shown) => [
        { role: "system", content: system },
        { role: "user", content: paragraphs(...shown.map(({ text }) => text), showRequest(plan.request, matches)) },
      ]).messages,
  });
  return agents;
}
