import { fold } from "plenum-agents";
import type { Names } from "../language.ts";
import { stations } from "../transit/stations.ts";
import { ELSEWHERE } from "./elsewhere.ts";
import { type Area, named, type Sight, sights } from "./sights.ts";

export interface Place {
  /** A `district` is a station or an area; `city` is Tokyo as a whole; `unknown` is anywhere that we have no facts on. */
  kind: "sight" | "district" | "city" | "unknown";
  names: Names;
  /** Its stations. The list is empty for a place that the rail network does not reach. */
  stations: string[];
  area?: Area;
  sight?: Sight;
  /** The place that an unknown name may be a misspelling of. */
  resembles?: Place;
}

/** A listed name in a text, with the folded text before and after it. */
export interface Mention {
  place: Place;
  words: string;
  before: string;
  after: string;
}

export const TOKYO: Place = { kind: "city", names: { en: "Tokyo", ja: "東京", ko: "도쿄" }, stations: ["Tokyo"] };
export const TOKYO_STATION: Place = {
  kind: "district",
  names: { en: "Tokyo Station", ja: "東京駅", ko: "도쿄역" },
  stations: ["Tokyo"],
};

const SEPARATOR = /[ \-‐‑–'’・·]/;
const keyOf = (name: string) => fold(name).replaceAll(".", "").split(SEPARATOR).join("");

function listPlaces(): Map<string, Place> {
  const places = new Map<string, Place>();
  const add = (spellings: string[], place: Place) => {
    for (const key of spellings.map(keyOf)) places.set(key, place).set(key.replace("ju", "jyu"), place);
  };
  for (const { names, spellings } of ELSEWHERE.map(named)) add(spellings, { kind: "unknown", names, stations: [] });
  for (const sight of sights) {
    const { area, names, spellings, stations } = sight;
    add(spellings, { kind: "sight", names, stations, area, sight });
    if (sight !== sights.find((first) => first.area === area)) continue;
    add(area.spellings, { kind: "district", names: area.names, stations, area });
  }
  for (const { name, ja, ko, aliases } of stations) {
    const area = places.get(keyOf(name))?.area;
    const station: Place = { kind: "district", names: { en: name, ja, ko }, stations: [name], area };
    add([name, ja, ko, ...aliases], name === "Tokyo" ? TOKYO : station);
  }
  add([...Object.values(TOKYO_STATION.names), "Tokyo Sta", "Tokyo Stn", "동경역", "东京站", "東京站"], TOKYO_STATION);
  return places;
}

const PLACES = listPlaces();
const PREFIXES = new Set([...PLACES.keys()].flatMap((key) => [...key].map((_, index) => key.slice(0, index + 1))));
const LETTERS = [/[a-z]/, /[ァ-ヶー]/];
const HANGUL = /[가-힣]/;

/**
 * Whether a match is a whole name and not part of a longer word. Korean puts particles straight after a name, so only
 * its start is checked.
 */
function standsAlone(text: string, start: number, end: number): boolean {
  const joins = (at: number, script: RegExp) => script.test(text.charAt(at - 1)) && script.test(text.charAt(at));
  return !joins(start, HANGUL) && !LETTERS.some((script) => joins(start, script) || joins(end, script));
}

function longestAt(text: string, start: number): { place: Place; end: number } | undefined {
  let found: { place: Place; end: number } | undefined;
  let key = "";
  for (let end = start + 1; end <= text.length && end - start <= 2 * key.length + 2; end++) {
    const character = text.charAt(end - 1);
    if (key && SEPARATOR.test(character)) continue;
    key += character;
    if (!PREFIXES.has(key)) break;
    const place = PLACES.get(key);
    if (place && standsAlone(text, start, end)) found = { place, end };
  }
  return found;
}

const CONTEXT_CHARACTERS = 12;

/** Finds every listed name in a text, in order. The longest name wins, however it is spaced or hyphenated. */
export function findPlaces(original: string): Mention[] {
  const text = fold(original);
  const lower = original.toLowerCase();
  /** Restores a name's original case, unless folding changed more than its case. */
  const asWritten = (words: string) => {
    const at = lower.length === original.length ? lower.indexOf(words) : -1;
    return at < 0 ? words : original.slice(at, at + words.length);
  };
  const mentions: Mention[] = [];
  for (let start = 0; start < text.length; start++) {
    const found = longestAt(text, start);
    if (!found) continue;
    const { place, end } = found;
    const before = text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start);
    mentions.push({
      place,
      words: asWritten(text.slice(start, end)),
      before,
      after: text.slice(end, end + CONTEXT_CHARACTERS),
    });
    start = end - 1;
  }
  return mentions;
}

/**
 * Finds the places that a phrase names, such as "our hotel in Ginza". If it names another city, only that is returned.
 * "Tokyo" is returned only if nothing else is named. A phrase with no listed name is one unknown place.
 */
export function placesNamed(words: string): [Place, ...Place[]] {
  const exact = PLACES.get(keyOf(words));
  const found = exact ? [exact] : findPlaces(words).map(({ place }) => place);
  const elsewhere = found.find(({ kind }) => kind === "unknown");
  const [first, ...others] = elsewhere ? [elsewhere] : found.filter((place) => place !== TOKYO);
  return first ? [first, ...others] : [found[0] ?? unknownPlace(words.trim())];
}

/**
 * Lists a name with each character after the first left out in turn. Two names that are one typo apart share one of
 * these.
 */
const typoKeysOf = (key: string) => [...key].map((_, index) => key.slice(0, index + 1) + key.slice(index + 2));
/** Only names this long are matched with a typo, because a shorter name is one typo away from too many words. */
const LONG_NAME = /^(?:[a-z]{5,}|[^a-z]{3,})$/;
const LONGEST_NAME = 60;
let byTypoKey: Map<string, Place> | undefined;

function unknownPlace(words: string): Place {
  const name = words.slice(0, LONGEST_NAME);
  byTypoKey ??= new Map(
    [...PLACES]
      .filter(([key, { kind }]) => LONG_NAME.test(key) && kind !== "unknown")
      .reverse()
      .flatMap(([key, place]) => typoKeysOf(key).map((typoKey) => [typoKey, place] as const)),
  );
  const [resembles] = typoKeysOf(keyOf(name)).flatMap((typoKey) => byTypoKey?.get(typoKey) ?? []);
  return { kind: "unknown", names: { en: name, ja: name, ko: name }, stations: [], resembles };
}
