import type { Place } from "../request/gazetteer.ts";
import type { Party } from "../request/read-party.ts";
import { findJourneys, type Journey } from "../transit/find-journeys.ts";
import { partyFare } from "../transit/party-fare.ts";

export interface PricedJourney {
  journey: Journey;
  /** What the party pays one way. */
  paid: ReturnType<typeof partyFare>;
  returnFare: number;
}

export const onNetwork = (place: Place | undefined): place is Place => Boolean(place?.stations.length);

/** Best first, which for a family is the fewest changes. None between places that share a station. */
export function journeysFor(origin: Place, destination: Place, party: Party): PricedJourney[] {
  const fewestChanges = party.childAges.length > 0;
  return findJourneys(origin.stations, destination.stations, { fewestChanges }).map((journey) => {
    const paid = partyFare(journey.fare, party);
    return { journey, paid, returnFare: 2 * paid.total };
  });
}
