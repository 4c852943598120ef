import { type Place, TOKYO_STATION } from "../data/gazetteer.ts";
import { findJourneys, type Journey } from "../transit/find-journeys.ts";
import { partyFare } from "../transit/party-fare.ts";
import { planDays } from "./plan-days.ts";
import { isAirport, type Trip } from "./trip.ts";

/**
 * A trip between two places. `journeys` lists the ways to make it, best first, and is empty if the places share a
 * station.
 */
export interface Ride {
  from: Place;
  to: Place;
  journeys: Journey[];
  /** What the party pays one way on the best journey. */
  yen: number;
  /** Whether the party comes back the same way. */
  returns: boolean;
  /** The index of the trip's day, if the ride leads to that day's sights. */
  day?: number;
}

const onNetwork = ({ stations }: Place) => stations.length > 0;

/** A family changes trains as seldom as it can, unless it says otherwise. */
export const preferenceOf = ({ facts, party }: Trip) =>
  facts.prefer ?? (party.childAges.length ? "fewest changes" : undefined);

/** Returns where the rides start. That is Tokyo Station if the request names no start, or only "Tokyo". */
export const startOf = ({ origin }: Trip) => (!origin || origin.kind === "city" ? TOKYO_STATION : origin);

/** Plans the trip's rides. The transport specialist shows them, and the budget specialist adds up the same ones. */
export function planRides(trip: Trip): Ride[] {
  const ride = (from: Place, to: Place, returns: boolean, day?: number): Ride[] => {
    if (!onNetwork(from) || !onNetwork(to)) return [];
    const journeys = findJourneys(from.stations, to.stations, preferenceOf(trip));
    const yen = journeys[0] ? partyFare(journeys[0].fare, trip.party) : 0;
    return [{ from, to, journeys, yen, returns, day }];
  };
  const start = startOf(trip);
  const { origin, destination, secondOrigin } = trip;
  const isFromAirport = isAirport(start);
  const end =
    destination?.kind === "city" || !destination
      ? isFromAirport || (origin && destination)
        ? TOKYO_STATION
        : undefined
      : destination;

  if (trip.days.length > 1) {
    const base = isFromAirport && end ? end : start;
    const daily = planDays(trip).flatMap(({ place, centre }, day) => {
      const area: Place = { kind: "district", names: centre.area.names, stations: centre.stations };
      return ride(base, place ?? area, true, day);
    });
    return [...(end && (isFromAirport || isAirport(end)) ? ride(start, end, true) : []), ...daily];
  }
  if (!end || !onNetwork(end)) return [];
  const further = secondOrigin ? [] : trip.also.filter((place) => onNetwork(place) && place.kind !== "city");
  if (further.length === 0) return ride(start, end, true);
  const round = [start, end, ...further];
  // A tour returns to its start, unless it begins at an airport or reaches one.
  if (!round.some(isAirport)) round.push(start);
  return round.slice(1).flatMap((to, index) => ride(round[index] ?? start, to, false));
}

export const faresOf = (rides: Ride[]) => rides.reduce((sum, { yen, returns }) => sum + (returns ? 2 * yen : yen), 0);
