import { expect, test } from "vitest";
import { partyFare } from "../../../../teams/travel/transit/party-fare.ts";

test.each([
  [2, [], { total: 418, adultFares: 2, childFares: 0, free: 0 }],
  [1, [5, 6, 11, 12], { total: 626, adultFares: 2, childFares: 2, free: 1 }],
  [1, [1, 3, 5], { total: 313, adultFares: 1, childFares: 1, free: 2 }],
  [1, [0, 0, 3, 5], { total: 209, adultFares: 1, childFares: 0, free: 4 }],
  [1, [8, 2, 3, 4, 5], { total: 313, adultFares: 1, childFares: 1, free: 4 }],
  [0, [4], { total: 104, adultFares: 0, childFares: 1, free: 0 }],
])("%i adults with children aged %j", (adults, childAges, paid) => {
  expect(partyFare({ adult: 209, child: 104 }, { adults, childAges })).toEqual(paid);
});
