import { expect, test } from "vitest";
import { partyFare } from "../../../../teams/travel/transit/party-fare.ts";

test.each([
  [2, [], 418],
  [1, [5, 6, 11, 12], 626],
  [1, [1, 3, 5], 313],
  [1, [0, 0, 3, 5], 209],
  [1, [8, 2, 3, 4, 5], 313],
  [0, [4], 104],
])("%i adults with children aged %j", (adults, childAges, paid) => {
  expect(partyFare({ adult: 209, child: 104 }, { adults, childAges })).toBe(paid);
});
