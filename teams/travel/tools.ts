import { tool, z } from "plenum-agents";
import { adviseBudget } from "./advice/advise-budget.ts";
import { advisePacking } from "./advice/advise-packing.ts";
import { adviseSightseeing } from "./advice/advise-sightseeing.ts";
import { adviseTransport } from "./advice/advise-transport.ts";
import { LARGEST_PARTY } from "./request/read-party.ts";
import { RAINS } from "./request/read-rain.ts";
import { readTrip } from "./request/read-trip.ts";

const place = z.string().describe("Area, station or sight");
const from = z.string().describe("Starting station or sight");
const to = z.string().describe("Destination station or sight");
const adults = z.int().min(0).max(LARGEST_PARTY);
const childAges = z.array(z.number().min(0)).max(LARGEST_PARTY).describe("One age for each child");
const rain = z.enum(RAINS);

export const sightseeing = tool({
  name: "lookup_sightseeing_grounding",
  description: "Plans half a day of Tokyo sights near a place.",
  schema: z.object({ place, childAges, rain }).partial(),
  run: (args, task) => adviseSightseeing(readTrip(args, task)),
});

export const packing = tool({
  name: "lookup_packing_grounding",
  description: "Lists what to wear and bring in Tokyo.",
  schema: z.object({ place, month: z.int().min(0).max(12).describe("1 to 12"), childAges, rain }).partial(),
  run: (args, task) => advisePacking(readTrip(args, task)),
});

export const transport = tool({
  name: "lookup_transport_grounding",
  description: "Finds trains, minutes and fares between two places in Tokyo.",
  schema: z.object({ from, to, adults, childAges }).partial(),
  run: (args, task) => adviseTransport(readTrip(args, task)),
});

export const budget = tool({
  name: "lookup_budget_grounding",
  description: "Splits a day's budget in Tokyo, or estimates the cost.",
  schema: z
    .object({ totalYen: z.number().min(0).describe("For the whole party"), from, to, adults, childAges })
    .partial(),
  run: (args, task) => adviseBudget(readTrip(args, task)),
});
