import type { Party } from "../trip/trip.ts";

export type Items = Record<"transport" | "meals" | "snacks" | "reserve", number>;

/**
 * Each item's percentage of the total. If the fares are known, the other three items share the rest in these
 * proportions.
 */
const SHARES: Items = { transport: 25, meals: 44, snacks: 13, reserve: 18 };

/**
 * Modest prices in yen for one adult. `transport` is for a day, and the others are for one meal. Model-written, 2026.
 */
export const USUAL = { transport: 600, meals: 1500, snacks: 500, cheapestMeal: 600 };
const RESERVE_RATE = 0.2;

/** How much the party eats, counted in adults. */
export const appetite = ({ adults, childAges }: Party) =>
  childAges.reduce((sum, age) => sum + (age >= 12 ? 1 : age >= 2 ? 0.6 : 0), adults);

/**
 * Splits a total into items that add up to it and are never negative. If the fares exceed the total, transport takes
 * all of it.
 */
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

/** Estimates a budget from usual prices. The reserve rounds the total up to a whole hundred. */
export function estimateBudget(party: Party, transport: number, mealCount: number): Items {
  const meals = Math.round(appetite(party) * USUAL.meals * mealCount);
  const snacks = Math.round(appetite(party) * USUAL.snacks * mealCount);
  const spent = transport + meals + snacks;
  return { transport, meals, snacks, reserve: Math.ceil((spent * (1 + RESERVE_RATE)) / 100) * 100 - spent };
}

export const totalOf = (items: Items) => Object.values(items).reduce((sum, value) => sum + value);
