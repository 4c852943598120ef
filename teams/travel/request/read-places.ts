import type { Sight } from "../data/sights.ts";
import { around, fold, isRejected } from "./fold.ts";
import { findListedPlaces, type Place, type Span, TOKYO, TOKYO_STATION, unknownPlace } from "./gazetteer.ts";
import { guessPlaces } from "./guess-places.ts";

export interface Places {
  origin?: Place;
  destination?: Place;
  /** Further places that the request would visit. */
  others: Place[];
  /** Where a second journey starts, if not at the destination. */
  nextOrigin?: Place;
  /** Sights that they have seen, or do not want. */
  skipped: Sight[];
}

/** `at` is Korean 에서, which means "from" or "in". An `aside` is where they live, or a comparison. */
type Role = "from" | "stay" | "to" | "at" | "named" | "aside" | "skip";
type Mention = Span & { sure: boolean; role: Role };

/** The first that fits the words before or after a name gives its role. */
const CUES: [Role, RegExp, RegExp][] = [
  [
    "aside",
    /(?:(?:\b(?:am|are|is|family|couple|tourists?|visitors?|visiting|flying|flew)|'m|'re)(?: \w+ly)? from|\bfl\w+ in from|\b(?:like|than)) $/i,
    /^(?:から(?:来|き[まて])|出身|みたい|のよう|에서 (?:왔|온 )| ?출신|처럼| 같은)/,
  ],
  [
    "skip",
    /\b(?:been to|went to|visited|loved|saw|seen|did|done)(?: the)? $/i,
    /^(?:[にはへ]+(?:もう|前に)?(?:行|見)(?:っ?た(?![らい])|き?ました)|[은는에]* (?:이미|벌써|가 ?봤))/,
  ],
  [
    "from",
    /\b(?:from|leaving|departing|between|land(?:ing)? (?:at|in)|start(?:ing)? (?:at|in|point(?: is|:))|(?:origin|start|from):)(?: the)? $|(?:出発地?[はを:]|출발지?[은는을를:]) ?$/i,
    /^(?:から|より|発|を?出発|に(?:到着して|着いて)|에 (?:도착해서|내려서)|부터|발|(?:에서)? ?출발)/,
  ],
  [
    "stay",
    /\b(?:stay(?:ing)?|based|live|living|(?:'ll|will) be|hotel(?: is|'s)?|hostel(?: is)?|airbnb(?: is)?|(?:i|we)(?:'m|'re| am| are)(?: now| currently)?) (?:in|at|near|by)(?: the| an? hotel in)? $|(?:ホテル|宿泊?先?)[はが]$|(?:숙소|호텔)[는은가이] $/i,
    /^(?: hotel|[にで](?:泊|宿泊|滞在|住|い[まる])|の(?:ホテル|宿)|在住|泊|(?:에서?)? ?(?:묵|숙박|숙소|호텔|머[물무]|살|있))/i,
  ],
  [
    "to",
    /(?:\b(?:to|into|reach|visit|visiting|explore|exploring|see|destination:?)(?: the)? |\bto the \w+ (?:in|at) |(?:→|->|⇒) ?)$/i,
    /^(?:まで|へ|に(?:行|向|遊|出|着)|を?観光|까지|으?로(?![가-힣])|에? ?[가갈갑]|[을를]? ?(?:구경|관광))/,
  ],
  ["stay", /지금 $/, /(?!)/],
  ["at", /(?!)/, /^에서/],
];
const STATION_WORD = /^(?: station| area|駅|周辺|の?近く| ?역| ?근처| ?쪽){1,2}/i;
const LEADS_TO = /^(?: station|駅|역)? ?(?:to(?: the)?|→|->|⇒|[~〜ー-]) ?$/i;

function roleOf(text: string, { place, start, end }: Span, previous?: Span, next?: Span): Role {
  const words = around(text, start, end);
  if (isRejected(words)) return "skip";
  const after = words.after.replace(STATION_WORD, "");
  const role = CUES.find(([, ahead, behind]) => ahead.test(words.before) || behind.test(after))?.[0] ?? "named";
  // In "A → B → C", the first journey ends at B.
  if (next && LEADS_TO.test(text.slice(end, next.start)))
    return previous && LEADS_TO.test(text.slice(previous.end, start)) ? "to" : "from";
  // Neither "staying in Tokyo" nor "to Tokyo's best park" gives a journey an end.
  return place === TOKYO && (role === "stay" || after.startsWith("'s")) ? "named" : role;
}

/** Makes one span of a place and its town: "Asakusa, Tokyo" is Asakusa, and "大阪の日本橋" is Osaka. */
function qualify(text: string, first: Span, second: Span): Place | undefined {
  const gap = text.slice(first.end, second.start);
  const townFirst = /^(?: |'s |都?の?|의 |에 있는 |にある)$/.test(gap);
  const townSecond = /^(?: |, |(?: station)? in )$/i.test(gap);
  if ((townFirst && first.place === TOKYO) || (townSecond && second.place === TOKYO && gap !== " "))
    return first.place === TOKYO ? second.place : first.place;
  if (townFirst && first.place.kind === "unknown" && second.place !== TOKYO) return first.place;
  if (townSecond && second.place.kind === "unknown" && gap !== ", ") return second.place;
  return undefined;
}

/** Names of Tokyo sights that could as well mean another city's, or any of the kind. */
const ANY_CITY_HAS =
  /^(?:(?:science|postal|fire|paper|drum|currency|subway) museum|national museum of .*|imperial palace|teamlab|kidzania|チームラボ|キッザニア|都庁|팀랩|키자니아|(?:국립과학|화폐|소방|종이|지하철 ?)박물관)$/i;

function findMentions(text: string): Mention[] {
  const listed = findListedPlaces(text).map((span) => ({ ...span, sure: true }));
  const spans: (Span & { sure: boolean })[] = [];
  for (const span of [...listed, ...guessPlaces(text, listed)].sort((a, b) => a.start - b.start)) {
    const previous = spans.at(-1);
    const place = previous?.sure && span.sure && !previous.place.resembles ? qualify(text, previous, span) : undefined;
    if (previous && place) Object.assign(previous, { place, end: span.end });
    else spans.push(span);
  }
  const mentions = spans
    .map((span, index) => ({ ...span, role: roleOf(text, span, spans[index - 1], spans[index + 1]) }))
    .filter(({ role, place }) => role !== "aside" && (role !== "skip" || place.sight));
  const kinds = new Set(mentions.flatMap(({ place }) => (place.resembles ? [] : place.kind)));
  const elsewhere = kinds.has("unknown") && !kinds.has("city") && !kinds.has("district");
  const general = ({ start, end }: Span) =>
    ANY_CITY_HAS.test(text.slice(start, end)) &&
    (elsewhere || /\b(?:an?|any|good) $/i.test(around(text, start, end).before));
  return mentions.filter((mention) => !general(mention));
}

/** How strongly a mention claims to be the destination. */
function weight({ place, role, sure }: Mention): number {
  if (place === TOKYO) return 2;
  if (place.kind !== "unknown") return role === "to" ? 6 : 4;
  if (!sure) return 1;
  return role === "to" ? 5 : 3;
}

/** In "신주쿠 아사쿠사 가는 법" and "lunch in Ueno, then on to Ginza", the journey starts at the place named first. */
function impliedOrigin([goal, ...rest]: Mention[]): Place | undefined {
  if (goal?.role !== "to") return undefined;
  const apart = ({ kind, stations, area }: Place) => kind !== "city" && stations.length > 0 && area !== goal.place.area;
  return rest.find(({ place, role, end }) => role === "named" && end <= goal.start && apart(place))?.place;
}

const FROM_THERE = /\bfrom there\b|そこから|거기(?:에)?서/i;
const WAY_BACK =
  /\b(?:way|get|go|getting|and|trip) back\b|\breturn (?:trip|journey)|帰り|\bother (?:way|direction)|\breverse|逆(?!に)|돌아[오올가갈]|(?<![비눈] ?)올 때|반대|거꾸로/i;
const MOST_OTHERS = 3;

/** The places of a folded request, over those of the requests before it. */
export function readPlaces(text: string, earlier: Places = { others: [], skipped: [] }): Places {
  const found = findMentions(text);
  const all = found.filter(({ role }) => role !== "skip");
  const skipped = [...earlier.skipped, ...found.flatMap(({ role, place }) => (role === "skip" && place.sight) || [])];
  if (all.length === 0 && earlier.origin && earlier.destination && WAY_BACK.test(text))
    return { ...earlier, origin: earlier.destination, destination: earlier.origin };
  // A doubtful name counts only where nothing better is on offer, or as an end of a journey.
  const anchored =
    earlier.destination || all.some(({ sure, place, role }) => sure && (place !== TOKYO || role !== "from"));
  const mentions = all.filter(({ sure, role }) => sure || !anchored || role === "from" || role === "to");
  const first = (role: Role) => mentions.find((mention) => mention.role === role);
  const at = first("at");
  const leaves = mentions.some(({ place, role }) => place !== at?.place && role !== "at") || earlier.origin;
  const starts = [...mentions.filter(({ role }) => role === "from"), leaves ? at : undefined, first("stay")].filter(
    (mention) => mention !== undefined,
  );
  // Of "from Nagoya to Tokyo Station, and from there to Ueno", only the part in town can be planned.
  const start =
    starts.find(({ place }) => place !== TOKYO && place.stations.length > 0) ??
    starts.find(({ place }) => place !== TOKYO) ??
    starts[0];
  const beyond = mentions.filter(({ place, role }) => place !== start?.place && role !== "from");
  // Where they will be is the goal, if the journey starts elsewhere and nothing else is named.
  const visited = beyond.filter(({ role }) => role !== "stay");
  const goals = (visited.length > 0 ? visited : beyond).sort((a, b) => weight(b) - weight(a));

  const named = goals[0]?.place;
  const origin =
    start?.place ?? (named && FROM_THERE.test(text) ? earlier.destination : earlier.origin) ?? impliedOrigin(goals);
  const stillInTokyo = named === TOKYO && earlier.destination && earlier.destination.kind !== "unknown";
  if (!named || stillInTokyo) return { ...earlier, origin, skipped };
  // As the end of a journey that begins in town, "Tokyo" is the station.
  const arrives = named === TOKYO && goals[0]?.role === "to" && start?.role !== "stay" && origin?.stations.length;
  const others = [
    ...new Map(
      goals.filter((goal, index) => goal.sure || index === 0).map(({ place }) => [place.names.en, place]),
    ).values(),
  ].slice(1);
  return {
    origin,
    destination: arrives ? TOKYO_STATION : named,
    nextOrigin: starts.find(({ role, place }) => role === "from" && place !== origin)?.place,
    others: others.filter((place) => place !== TOKYO).slice(0, MOST_OTHERS),
    skipped,
  };
}

const LONGEST_NAME = 60;

/** The place that a tool's argument names. */
export function placeNamed(name: string): Place {
  const text = fold(name).trim().slice(0, LONGEST_NAME);
  const [best] = findMentions(text)
    .filter(({ sure, place }) => sure && (place !== TOKYO || /^(?:central )?\S+(?: japan)?$/i.test(text)))
    .sort((a, b) => weight(b) - weight(a));
  return best?.place ?? unknownPlace(text);
}
