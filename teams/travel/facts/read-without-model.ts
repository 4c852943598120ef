import { findAmounts, type ReadingContext, type Statement } from "plenum-agents";
import { findPlaces, type Mention, TOKYO } from "../data/gazetteer.ts";

/** These match the words directly beside a place's name that make it the start or the end of a journey. */
const FROM = { before: /(?:\bfrom (?:the )?|从)$/, after: /^(?:駅|역)?(?:から|부터)/ };
const TO = { before: /(?:\bto (?:the )?|到|→ ?)$/, after: /^(?:駅|역)?(?:まで|へ|까지|으?로)/ };
/**
 * These mark a start only if another place follows. The Korean for "from" also means "in", and "A to B" has no word for
 * "from".
 */
const BEFORE_ANOTHER = /^(?:역?에서| (?:station )?to | ?→)/;
/**
 * A short name may also be a word ("간다" means "goes") or a person's name. It counts only if it names an area, or has
 * "from" or "to" beside it.
 */
const SHORT = /^(?:[a-z]{1,4}|[가-힣]{1,2})$/i;

const isMarked = ({ before, after }: Mention, mark: typeof FROM) => mark.before.test(before) || mark.after.test(after);

/**
 * Reads only what code can be sure of: listed places, and a sum if the request has just one. The party, the weather and
 * the days keep their defaults.
 */
export const readWithoutModel = ({ request }: ReadingContext): Statement[] => [
  ...plainPlaces(request),
  ...onlySum(request),
  { quote: "", cannotAnswer: [] },
];

/** Takes a request's only sum as the budget. If it has several different sums, the budget is marked as unread. */
export function onlySum(request: string): Statement[] {
  const [first, ...others] = findAmounts(request);
  if (!first) return [];
  const { text: quote, value, currency } = first;
  const isPlain = currency && value > 0 && others.every((other) => other.value === value);
  return [isPlain ? { quote, budget: value, currency, budgetPer: [] } : { quote, budget: null }];
}

function plainPlaces(request: string): Statement[] {
  const isPlain = (mention: Mention) =>
    !SHORT.test(mention.words) || mention.place.area || isMarked(mention, FROM) || isMarked(mention, TO);
  const mentions = findPlaces(request)
    .filter(
      (mention) => isPlain(mention) && (mention.place !== TOKYO || isMarked(mention, FROM) || isMarked(mention, TO)),
    )
    .filter(({ place }, index, all) => all.findIndex((other) => other.place === place) === index);
  const elsewhere = mentions.find(({ place }) => place.kind === "unknown");
  const starts = mentions.filter(
    (mention, index) => isMarked(mention, FROM) || (index < mentions.length - 1 && BEFORE_ANOTHER.test(mention.after)),
  );
  const ends = mentions.filter((mention) => !starts.includes(mention));
  const [from, thenFrom] = starts;
  const to = ends.length === 1 ? ends[0] : (ends.find((mention) => isMarked(mention, TO)) ?? elsewhere);
  const also = ends.filter((mention) => mention !== to).slice(0, 10);
  return [
    from && { quote: from.words, from: from.place.names.en, thenFrom: [] },
    thenFrom && { quote: thenFrom.words, thenFrom: thenFrom.place.names.en },
    ends.length > 0 ? { quote: to?.words ?? "", to: to?.place.names.en ?? null, also: [] } : undefined,
    ...also.map(({ words, place }) => ({ quote: words, also: [place.names.en] })),
  ].filter((statement) => statement !== undefined);
}
