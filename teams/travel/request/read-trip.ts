import type { ToolTask } from "plenum-agents";
import { type Language, languageOf } from "../language.ts";
import { fold } from "./fold.ts";
import { TOKYO, TOKYO_STATION } from "./gazetteer.ts";
import { type Interest, readInterest } from "./read-interest.ts";
import { type Money, readMoney } from "./read-money.ts";
import { readMonth } from "./read-month.ts";
import { ADULT_AGE, type Party, type PartyFacts, readParty, settleParty } from "./read-party.ts";
import { type Places, placeNamed, readPlaces } from "./read-places.ts";
import { type Rain, readRain } from "./read-rain.ts";

export interface Trip extends Places {
  language: Language;
  party: Party;
  month: number;
  monthAssumed: boolean;
  rain?: Rain;
  money?: Money;
  interest?: Interest;
  /** For a family, or on request. Otherwise the quickest journey is the best. */
  fewestChanges: boolean;
}

/** A tool's arguments. Small models send "" or 0 for what they do not know, so those count as absent. */
export interface Overrides {
  from?: string;
  to?: string;
  place?: string;
  adults?: number;
  childAges?: number[];
  month?: number;
  rain?: Rain;
  totalYen?: number;
}

type Reading = Partial<Pick<Trip, "language" | "month" | "rain" | "money" | "interest" | "fewestChanges">> & {
  places?: Places;
  party?: PartyFacts;
};

const FEWEST_CHANGES =
  /\bfamily\b|wheelchair|\b(?:fewe(?:st|r)|least|no|without|minim\w+|avoid\w*)(?: \w+){0,2} (?:chang|transfer)|家族|車椅子|乗り?換え?[のがは]?(?:少な|なし|無し)|가족|휠체어|환승[이은을]? ?(?:적|없|최소)|최소 ?환승/i;

function overrideParty(facts: PartyFacts, { adults, childAges }: Overrides): Party {
  const party = settleParty({ ...facts, ...(adults ? { adults, people: undefined } : {}) });
  if (!childAges) return party;
  const ages = childAges.filter((age) => age < ADULT_AGE);
  return { adults: Math.max(1, party.adults), childAges: ages, assumed: { ...party.assumed, age: false } };
}

let latest: { key: string; read: Reading } | undefined;

/** The four tools read the same requests in a row, so the latest reading is kept. */
function readRequests(requests: string[], date: string): Reading {
  const key = JSON.stringify([date, requests]);
  if (latest?.key === key) return latest.read;
  const read = requests.map(fold).reduce<Reading>(
    (earlier, text) => ({
      language: languageOf(text) ?? earlier.language,
      places: readPlaces(text, earlier.places),
      party: readParty(text, earlier.party),
      month: readMonth(text, date) ?? earlier.month,
      rain: readRain(text) ?? earlier.rain,
      money: readMoney(text, earlier.money),
      interest: readInterest(text) ?? earlier.interest,
      fewestChanges: earlier.fewestChanges || FEWEST_CHANGES.test(text),
    }),
    {},
  );
  latest = { key, read };
  return read;
}

/** What the case's requests say of the trip. Later words win over earlier ones, and arguments over both. */
export function readTrip(overrides: Overrides, task: Pick<ToolTask, "request" | "earlierRequests" | "date">): Trip {
  const read = readRequests([...task.earlierRequests, task.request], task.date);
  const from = overrides.from?.trim();
  const to = (overrides.to ?? overrides.place)?.trim();
  const named = to ? placeNamed(to) : undefined;
  const month = overrides.month || read.month;
  const party = overrideParty(read.party ?? {}, overrides);
  return {
    language: read.language ?? "en",
    origin: from ? placeNamed(from) : read.places?.origin,
    destination: overrides.to && named === TOKYO ? TOKYO_STATION : (named ?? read.places?.destination),
    others: to ? [] : (read.places?.others ?? []),
    nextOrigin: read.places?.nextOrigin,
    skipped: read.places?.skipped ?? [],
    interest: read.interest,
    party,
    fewestChanges: read.fewestChanges || party.childAges.length > 0,
    month: month ?? new Date(task.date).getUTCMonth() + 1,
    monthAssumed: !month,
    rain: overrides.rain ?? read.rain,
    money: overrides.totalYen ? { value: overrides.totalYen, currency: "JPY", perPerson: false } : read.money,
  };
}
