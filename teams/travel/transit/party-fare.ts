import type { Fare } from "./fares.ts";

const FROM_AGE = { adult: 12, child: 6, infant: 1 };
const FREE_INFANTS_PER_PAYER = 2;

/**
 * Returns what a party pays one way, in yen. Children of 6 to 11 pay half. Up to two children of 1 to 5 ride free with
 * each payer, and any more pay the child fare. Babies always ride free.
 */
export function partyFare(fare: Pick<Fare, "adult" | "child">, party: { adults: number; childAges: number[] }): number {
  const aged = (from: number, below = Infinity) => party.childAges.filter((age) => age >= from && age < below).length;
  const adultFares = party.adults + aged(FROM_AGE.adult);
  const children = aged(FROM_AGE.child, FROM_AGE.adult);
  const freePlaces = FREE_INFANTS_PER_PAYER * (adultFares + children);
  const childFares = children + Math.max(0, aged(FROM_AGE.infant, FROM_AGE.child) - freePlaces);
  return adultFares * fare.adult + childFares * fare.child;
}
