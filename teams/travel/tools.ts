import { tool, z } from "plenum-agents";
import { adviseBudget } from "./advice/advise-budget.ts";
import { advisePacking } from "./advice/advise-packing.ts";
import { adviseSightseeing } from "./advice/advise-sightseeing.ts";
import { adviseTransport } from "./advice/advise-transport.ts";
import { LARGEST_PARTY } from "./request/read-party.ts";
import { RAINS } from "./request/read-rain.ts";
import { readTrip } from "./request/read-trip.ts";

// A model reads these schemas on every call. The names explain themselves, and a refinement adds no token.
const upTo = (most: number) =>
  z
    .number()
    .refine((value) => Number.isInteger(value) && value >= 0 && value <= most, `must be 0 to ${most}, and whole`);
const positive = z.number().refine((value) => value >= 0, "must not be negative");
const place = z.string();
const adults = upTo(LARGEST_PARTY);
const childAges = z.array(positive).refine(({ length }) => length <= LARGEST_PARTY, `must be at most ${LARGEST_PARTY}`);
const rain = z.enum(RAINS);

export const sightseeing = tool({
  name: "lookup_sightseeing_grounding",
  description: "Plans half a day of Tokyo sights.",
  schema: z.object({ place, childAges, rain }).partial(),
  run: (args, task) => adviseSightseeing(readTrip(args, task)),
});

export const packing = tool({
  name: "lookup_packing_grounding",
  description: "Lists what to wear and bring.",
  schema: z.object({ place, month: upTo(12), childAges, rain }).partial(),
  run: (args, task) => advisePacking(readTrip(args, task)),
});

export const transport = tool({
  name: "lookup_transport_grounding",
  description: "Finds trains and fares between Tokyo stations or sights.",
  schema: z.object({ from: place, to: place, adults, childAges }).partial(),
  run: (args, task) => adviseTransport(readTrip(args, task)),
});

export const budget = tool({
  name: "lookup_budget_grounding",
  description: "Splits or estimates a day's budget.",
  schema: z.object({ totalYen: positive, from: place, to: place, adults, childAges }).partial(),
  run: (args, task) => adviseBudget(readTrip(args, task)),
});
