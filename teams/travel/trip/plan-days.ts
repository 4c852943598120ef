import { type Place, placesNamed } from "../data/gazetteer.ts";
import { type Sight, sights } from "../data/sights.ts";
import { findJourneys } from "../transit/find-journeys.ts";
import { isLiked, isOpen, isUsable, kilometres, NEAR_KM, planDay, type Stop } from "./plan-day.ts";
import { type Day, placesToSee, type Trip } from "./trip.ts";

/** The areas for a day that has no named place, in order of preference. */
const CLASSIC_AREAS =
  "Asakusa Harajuku Ueno Shinjuku Tsukiji Odaiba Shibuya Marunouchi Roppongi Ikebukuro Akihabara Oshiage"
    .split(" ")
    .flatMap((name) => sights.find(({ area }) => area === placesNamed(name)[0].area) ?? []);
const ENOUGH_SIGHTS = 3;
const SIGHT_STATIONS = [...new Set(sights.flatMap(({ stations }) => stations))];

export interface DayPlan {
  day: Day;
  /** The sight that the day is planned around, and the named place that it stands for, if there is one. */
  centre: Sight;
  place?: Place;
  /** Empty if nothing is open. */
  stops: Stop[];
}

const sightAt = (station = "") =>
  sights.find(({ stations }) => stations[0] === station) ?? sights.find(({ stations }) => stations.includes(station));

/** Returns the sight that a place is, or else the first in its area or at its station. */
export const sightIn = ({ sight, area, stations }: Place) =>
  sight ?? sights.find((own) => own.area === area) ?? sightAt(stations[0]);

const nearestSight = (place: Place) =>
  sightIn(place) ?? sightAt(findJourneys(place.stations, SIGHT_STATIONS)[0]?.legs.at(-1)?.to);

function classicArea(day: Day, used: Set<Sight>, trip: Trip): Sight {
  const scoreOf = (centre: Sight) => {
    const own = sights.filter(({ area }) => area === centre.area);
    const usable = own.filter((sight) => !used.has(sight) && isUsable(sight, day, trip));
    const isFresh = !own.some((sight) => used.has(sight));
    const liked = usable.filter((sight) => isLiked(sight, trip));
    return Math.min(usable.length, ENOUGH_SIGHTS) + liked.length + (isFresh ? ENOUGH_SIGHTS : 0);
  };
  return CLASSIC_AREAS.reduce((best, centre) => (scoreOf(centre) > scoreOf(best) ? centre : best));
}

/** Plans each day, with no sight twice. The named places come first, each on a day when it is open. */
export function planDays(trip: Trip): DayPlan[] {
  let left = placesToSee(trip).flatMap((place) => {
    const sight = place.kind === "unknown" ? undefined : nearestSight(place);
    return sight ? { place, sight } : [];
  });
  const used = new Set<Sight>();
  return trip.days.map((day, index) => {
    const daysLeft = trip.days.length - index;
    const open = left.filter(({ place }) => !place.sight || isOpen(place.sight, day));
    const first = open[0] ?? (daysLeft === 1 ? left[0] : undefined);
    const centre = first?.sight ?? classicArea(day, used, trip);
    const share = Math.ceil(left.length / daysLeft);
    const today = (daysLeft === 1 ? left : open)
      .toSorted((a, b) => kilometres(centre, a.sight) - kilometres(centre, b.sight))
      .filter(({ sight }, rank) => rank < share || kilometres(centre, sight) <= NEAR_KM.walk);
    const wanted = today.flatMap(({ place }) => place.sight ?? []);
    const stops = planDay([centre, ...today.map(({ sight }) => sight)], wanted, used, day, trip);
    for (const { sight } of stops) used.add(sight);
    left = left.filter((named) => !today.includes(named));
    return { day, centre, place: first?.place, stops };
  });
}
