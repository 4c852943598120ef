import type { Party } from "../trip/trip.ts";

export type Items = Record<"transport" | "meals" | "snacks" | "reserve", number>;

/** Percent of the total. Where the fares are known, the other three share what is left in these proportions. */
const SHARES: Items = { transport: 25, meals: 44, snacks: 13, reserve: 18 };

/** Modest yen for one adult: transport for a day, and the others for each meal. Model-written, 2026. */
export const USUAL = { transport: 600, meals: 1500, snacks: 500, cheapestMeal: 600 };
const RESERVE_RATE = 0.2;

/** How many adults' worth the party eats. */
export const appetite = ({ adults, childAges }: Party) =>
  childAges.reduce((sum, age) => sum + (age >= 12 ? 1 : age >= 2 ? 0.6 : 0), adults);

/** The items are never negative and add up to `total`, so fares beyond it take all of it. */
export function splitBudget(total: number, fares?: number): Items {
  const step = total >= 1000 ? 10 : 1;
  const roundDown = (value: number) => Math.floor(value / step) * step;
  const transport = Math.min(total, fares ?? roundDown((total * SHARES.transport) / 100));
  const left = total - transport;
  const [meals = 0, snacks = 0] = [SHARES.meals, SHARES.snacks].map((share) =>
    roundDown((left * share) / (100 - SHARES.transport)),
  );
  return { transport, meals, snacks, reserve: left - meals - snacks };
}

/** The reserve brings the total to a round hundred. */
export function estimateBudget(party: Party, transport: number, mealCount: number): Items {
  const meals = Math.round(appetite(party) * USUAL.meals * mealCount);
  const snacks = Math.round(appetite(party) * USUAL.snacks * mealCount);
  const spent = transport + meals + snacks;
  return { transport, meals, snacks, reserve: Math.ceil((spent * (1 + RESERVE_RATE)) / 100) * 100 - spent };
}

export const totalOf = (items: Items) => Object.values(items).reduce((sum, value) => sum + value);
