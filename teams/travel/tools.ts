import { type FactReading, tool, z } from "plenum-agents";
import { adviseBudget } from "./advice/advise-budget.ts";
import { advisePacking } from "./advice/advise-packing.ts";
import { adviseSightseeing } from "./advice/advise-sightseeing.ts";
import { adviseTransport } from "./advice/advise-transport.ts";
import { withLimits } from "./advice/notes.ts";
import { findPlaces, TOKYO } from "./data/gazetteer.ts";
import { Asked, SPECIALIST_OF } from "./facts/asked.ts";
import { EXAMPLES } from "./facts/examples.ts";
import { TripFacts } from "./facts/facts.ts";
import { readWithoutModel } from "./facts/read-without-model.ts";
import { resolve } from "./facts/resolve.ts";
import { tripOf } from "./trip/trip.ts";

export const facts = TripFacts.meta({
  asked: Asked,
  form: true,
  mentions(request) {
    const names = findPlaces(request);
    const hasOtherCity = names.some(({ place }) => place.kind === "unknown");
    return { places: names.flatMap(({ place, words }) => (place === TOKYO && !hasOtherCity ? [] : words)) };
  },
  examples: EXAMPLES,
  resolve,
  agentsFor: (statements) =>
    statements.flatMap(({ asks }) => asks ?? []).flatMap(({ topic }) => SPECIALIST_OF[topic] ?? []),
  readWithoutModel,
} satisfies FactReading<Asked>);

// Each tool works from the case's facts. Its few arguments let the model look up one more variant.

export const sightseeing = tool({
  name: "lookup_sightseeing_grounding",
  description: "Plans Tokyo sights.",
  schema: z.object({ place: z.string() }).partial(),
  run: ({ place }, task) => withLimits(tripOf(task, { to: place }), adviseSightseeing),
});

export const packing = tool({
  name: "lookup_packing_grounding",
  description: "Lists what to wear and bring.",
  schema: z.object({ month: z.int().min(0).max(12) }).partial(),
  run: ({ month }, task) => withLimits(tripOf(task, { month }), advisePacking),
});

export const transport = tool({
  name: "lookup_transport_grounding",
  description: "Finds trains and fares between Tokyo stations or sights.",
  schema: z.object({ from: z.string(), to: z.string() }).partial(),
  run: ({ from, to }, task) => withLimits(tripOf(task, { from, to }), adviseTransport),
});

export const budget = tool({
  name: "lookup_budget_grounding",
  description: "Splits or estimates a trip's budget.",
  schema: z.object({ totalYen: z.number().min(0) }).partial(),
  run: ({ totalYen }, task) => withLimits(tripOf(task, { budget: totalYen }), adviseBudget),
});
