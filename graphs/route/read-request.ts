import type { Route } from "../../contracts/case.ts";
import type { Understanding } from "../../contracts/facts.ts";
import { chooseRoute, type Routing } from "./choose-route.ts";

/** Reads a request once. `understanding` is null for a team that needs neither facts nor search terms. */
export async function readRequest(routing: Routing): Promise<{ route: Route; understanding: Understanding | null }> {
  const { plan, earlier } = routing;
  const given = Object.entries(plan.options.facts ?? {}).map(([name, value]) => [name, { value, by: "user" }]);
  const facts = { ...earlier.at(-1)?.facts, ...Object.fromEntries(given) };
  return { route: await chooseRoute(routing), understanding: plan.team.facts ? { facts } : null };
}
