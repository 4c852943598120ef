import type { Place } from "../request/gazetteer.ts";
import type { Trip } from "../request/read-trip.ts";
import { findJourneys, type Journey } from "../transit/find-journeys.ts";
import { partyFare } from "../transit/party-fare.ts";

export interface PricedJourney {
  journey: Journey;
  /** What the party pays one way. */
  paid: ReturnType<typeof partyFare>;
  returnFare: number;
}

export const onNetwork = (place: Place | undefined): place is Place => Boolean(place?.stations.length);

/** Best first. None between places that share a station. */
export function journeysFor(origin: Place, destination: Place, { party, fewestChanges }: Trip): PricedJourney[] {
  return findJourneys(origin.stations, destination.stations, { fewestChanges }).map((journey) => {
    const paid = partyFare(journey.fare, party);
    return { journey, paid, returnFare: 2 * paid.total };
  });
}
