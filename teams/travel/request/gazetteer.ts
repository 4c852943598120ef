import { ELSEWHERE } from "../data/elsewhere.ts";
import { type Area, named, type Sight, sights } from "../data/sights.ts";
import type { Names } from "../language.ts";
import { stations } from "../transit/stations.ts";
import { around, fold } from "./fold.ts";

export interface Place {
  /** A `district` is a station or an area; `city` is Tokyo as a whole; `unknown` is anywhere that we have no facts on. */
  kind: "sight" | "district" | "city" | "unknown";
  names: Names;
  /** Empty where the network does not reach. */
  stations: string[];
  area?: Area;
  sight?: Sight;
  /** The place that an unknown name may be a misspelling of. */
  resembles?: Place;
}

export interface Span {
  place: Place;
  start: number;
  end: number;
}

export const TOKYO: Place = { kind: "city", names: { en: "Tokyo", ja: "東京", ko: "도쿄" }, stations: ["Tokyo"] };
export const TOKYO_STATION: Place = {
  kind: "district",
  names: { en: "Tokyo Station", ja: "東京駅", ko: "도쿄역" },
  stations: ["Tokyo"],
};

const SEPARATOR = /[ \-'・·.]/;
const keyOf = (name: string) => fold(name).toLowerCase().split(SEPARATOR).join("");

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
    const spellings = [name, ja, ko, ...aliases];
    const area = places.get(keyOf(name))?.area;
    if (name === "Tokyo") add([...spellings, "동경", "都内"], TOKYO);
    else add(spellings, { kind: "district", names: { en: name, ja, ko }, stations: [name], area });
  }
  add([...Object.values(TOKYO_STATION.names), "Tokyo Sta", "Tokyo Stn", "동경역"], TOKYO_STATION);
  return places;
}

const PLACES = listPlaces();
const PREFIXES = new Set([...PLACES.keys()].flatMap((key) => [...key].map((_, index) => key.slice(0, index + 1))));

/** Names that are one slip apart (a character after the first is added, lost, changed or swapped) share one of these. */
export const slipsOf = (key: string) => [...key].map((_, index) => key.slice(0, index + 1) + key.slice(index + 2));
/** Shorter names are one slip from too many words. */
const LONG_NAME = /^(?:[a-z]{5,}|[^a-z]{3,})$/;
let bySlip: Map<string, Place> | undefined;

/** The place of exactly this name, or an unknown one. */
export const placeCalled = (name: string): Place => PLACES.get(keyOf(name)) ?? unknownPlace(name);

export function unknownPlace(name: string): Place {
  bySlip ??= new Map(
    [...PLACES]
      .filter(([key, { kind }]) => LONG_NAME.test(key) && kind !== "unknown")
      .reverse()
      .flatMap(([key, place]) => slipsOf(key).map((slip) => [slip, place] as const)),
  );
  const [resembles] = slipsOf(keyOf(name)).flatMap((slip) => bySlip?.get(slip) ?? []);
  return { kind: "unknown", names: { en: name, ja: name, ko: name }, stations: [], resembles };
}

/** Also everyday words or people's names: these are places only beside a word that says so. */
const EVERYDAY = new Set(
  `oji mita kiba nezu kanda kasai tatsumi ayase nakai morishita kikukawa hiroo america china korea miyazaki matsumoto
  王子 大島 春日 森下 菊川 中井 落合 大塚 大崎 田端 三田 両国 大門 辰巳 千石 中国 韓国 タイ 青山 江南 宮崎 松本 福井 福島 松山 高松 香川 宇治
  간다 오지 오지마 미타 시모 기바 이리야 가사이 인도 경주 전주 대구 지바 이즈 한국 중국 미국 미야자키 우지 사가`.split(
    /\s+/,
  ),
);
const SAYS_PLACE = {
  before: /\b(?:from|to|in|at|near|around|visit|visiting) $/,
  after:
    /^(?: station| to |駅|から|まで|へ|[でに]|周辺|の(?:ホテル|おすすめ|名所|見どころ)|を?観光|旅行| ?(?:역|에|까지|으?로|근처|여행|관광|호텔|숙소))/,
};
/** What makes a name part of something else: a line, a language, a dish, a person. */
const SOMETHING_ELSE =
  /^(?: (?:line|metro|subway|banana|style)\b|-style|線|メトロ|語|人(?![気形])|料理|風(?!景)|さん|様|押し|ばな奈| ?메트로|선(?![물택])| ?(?:돈|음식|사람))/;
const KOREAN_ENDING =
  /^(?:[^가-힣]|$|[역에은는이가을를의도와과랑로으만요야행쪽시]|까지|부터|서|하고|근처|주변|여행|관광|구경|날씨|출발|숙소|호텔|맛집|입|예요|인데|라면|말고)/;
const SCRIPTS = [/[a-z]/, /[ァ-ヶー]/];

function standsAlone(text: string, key: string, start: number, end: number): boolean {
  const { before, after } = around(text, start, end);
  const joins = (inner = "", outer = "") => SCRIPTS.some((script) => script.test(inner) && script.test(outer));
  if (joins(key[0], before.at(-1)) || joins(key.at(-1), after[0]) || SOMETHING_ELSE.test(after)) return false;
  // Korean names are short, and turn up inside and across other words.
  if (/^[가-힣]{1,3}$/.test(key)) {
    const split = key.length === 2 && end - start > 2;
    if (split || /[가-힣]$/.test(before.replace(/에서$|부터$|도쿄$/, "")) || !KOREAN_ENDING.test(after)) return false;
  }
  return !EVERYDAY.has(key) || key === text || SAYS_PLACE.before.test(before) || SAYS_PLACE.after.test(after);
}

function longestAt(text: string, start: number): Span | undefined {
  let found: Span | undefined;
  let key = "";
  for (let end = start + 1; end <= text.length; end++) {
    const character = text.charAt(end - 1);
    if (SEPARATOR.test(character)) {
      // "Mt. Fuji" and "Senso - ji" are one name, but a full stop after a whole name ends the sentence.
      if (!key || end - start > 2 * key.length + 3 || (character === "." && found)) break;
      continue;
    }
    key += character;
    if (!PREFIXES.has(key)) break;
    const place = PLACES.get(key);
    if (place && standsAlone(text, key, start, end)) found = { place, start, end };
  }
  return found;
}

/** Every listed place in folded text, in order. The longest name wins, however it is spaced or hyphenated. */
export function findListedPlaces(folded: string): Span[] {
  const text = folded.toLowerCase();
  const spans: Span[] = [];
  for (let start = 0; start < text.length; start++) {
    const span = longestAt(text, start);
    if (!span) continue;
    spans.push(span);
    start = span.end - 1;
  }
  return spans;
}
