import { plainNumbers } from "./plain-numbers.ts";

/** What the words say of who is going. Whatever they leave open is absent. */
export interface PartyFacts {
  adults?: number;
  children?: number;
  /** Adults and children together. */
  people?: number;
  ages?: number[];
  /** One of the ages comes from a word such as "toddler". */
  ageImplied?: boolean;
  /** Children are spoken of without a number: at least this many. */
  someChildren?: number;
  /** Only a pronoun tells how many adults there are. */
  likelyAdults?: number;
}

export interface Party {
  adults: number;
  childAges: number[];
  /** Whether the number of people, or a child's age, was assumed. */
  assumed: { size: boolean; age: boolean };
}

export const ADULT_AGE = 18;
/** An age that pays the child fare, so that a guess never understates the cost of a small child. */
const ASSUMED_AGE = 8;
export const LARGEST_PARTY = 99;

const N = "(?<![\\d,.])(\\d{1,2})(?!\\d|[,.]\\d)";
const HEADS = `${N} ?(?:人|名|명|인(?!당)|사람|식구)`;
const CHILD =
  "kid|child|toddler|infant|baby|son|daughter|boy|girl|teen|teenager|preschooler|grandson|granddaughter|grandchild|niece|nephew|pupil";
const CHILDREN = `(?:${CHILD})s|(?:grand)?children|grandkids|babies|twins|little 1s`;
const CHILD_CJK =
  "子ども|子供|こども|お子|小人|子連れ|親子|小学生|中学生|高校生|幼児|園児|赤ちゃん|息子|娘|孫|の子|新生児|(?<!親)子(?=\\d)|신생아|(?<![가-힣])(?:(?:어린|여자|남자)?아이(?![스디폰템])|애(?=[가는랑와들 ])|애기|아기|아들|딸(?!기)|유아|아동|소아)|어린이|자녀|유치원생|초등학생|중학생|고등학생|손주|조카";
const pattern = (...sources: string[]) => new RegExp(sources.join("|"), "g");

const ADULTS = pattern(
  `${N} (?:more |other )?(?:adults?|grown-?ups?|seniors?|parents?|grandparents|teachers?)\\b`,
  `\\badults?: ?${N}`,
  `(?:大人|おとな|(?<!両)親|성인|어른)[はが은이]? ?(?:もう|あと)?${N}`,
  `${HEADS}(?:の|의 )(?:大人|성인|어른)`,
);
const COUNTED_CHILDREN = pattern(
  `${N} (?:(?:young|small|little|older|teenage|more) )?(?:${CHILDREN}|${CHILD})\\b`,
  `\\b(?:kids|children): ?${N}(?! ?(?:and|,|&) ?\\d)`,
  `(?!親子|子連れ)(?:${CHILD_CJK})(?:들|たち)?[はがも이가은는]? ?(?:もう|あと)?${HEADS}`,
  `(?:小人|子供|子ども|아동|소아|어린이|아이) ?${N}(?=$|[ ,、。.](?! ?\\d))`,
  `${N} students(?= aged)`,
  `${HEADS}(?:の|의 )(?:${CHILD_CJK})`,
  `${HEADS}(?:[はが]|[은이] )(?:${CHILD_CJK})(?=です|예요|입니|이에|고)`,
  `${N} (?:아이|자녀|딸|아들)`,
);
const PEOPLE = pattern(
  `\\b(?:family|party|group) of ${N}`,
  `${N} (?:of us|people|ppl|persons|travell?ers|friends|pax)\\b`,
  `\\b(?:we are|we're|for) ${N}(?=[.,?!]|$| (?:in|at|from|to|with|on|going)\\b)`,
  `${HEADS}(?! ?(?:あたり|当たり|につき|ずつ|당|\\d))`,
);
const AGE_LIST = "\\d{1,2}(?:-?(?:,? and |, ?| ?& ?)\\d{1,2}){0,5}";
const AGES = pattern(
  `(?<![\\d,.])(${AGE_LIST})[- ]?(?:(?:years?|yrs?)[- ]olds?|y[/.]?o\\b)`,
  `(?:\\bage[ds]?:? |\\b(?:${CHILDREN}|${CHILD}|she|he|they)(?: ?\\(|, |(?:,? who)? (?:is|are|(?:just )?turned) | (?=\\d+ (?:and|&) \\d)|'s |'re ))(${AGE_LIST})(?!\\d|,\\d{3}|:| ?(?:months?|days?|hours?|adults?|teachers?|yen|[ap]m))`,
  "(?<!\\d)(\\d{1,2}(?:[、,・] ?\\d{1,2}){0,5}) ?(?:歳|才|살|세(?![트대]))",
);
const SAME_AGE =
  /(?<!\d)(\d) (\d{1,2})[- ]years?[- ]olds|(\d{1,2})(?:[- ]years?[- ]old |歳の|[살세] )(?:twin|双子|쌍둥이)|twins(?:,? aged?|,| are) (\d{1,2})/g;
const IN_MONTHS = /(?<!\d)(\d{1,2})(?:[- ]months?[- ]old| ?개월 ?(?:된 )?(?=아|애|딸))|生後(\d{1,2})/g;
/** A usual age for each word that implies one. */
const AGE_WORDS: [RegExp, number][] = [
  [/\b(?:baby|babies|infants?|newborn)\b|赤ちゃん|乳児|新生児|신생아|아기|애기/, 0],
  [
    /\b(?:toddlers?|preschoolers?|(?:kids?|child(?:ren)?|1s?|sons?|daughters?|both|is|are) under [3-6](?=$|[,.?!](?!\d)| (?:and|years?|yrs?|in|to|from|with)\b))\b|幼児|園児|未就学|유아|유치원|미취학/,
    3,
  ],
  [/小学|초등/, 8],
  [/\bteen(?:ager?)?s?\b|中学生|중학생/, 14],
  [/高校生|고등학생/, 16],
];
/** Each adult companion, with how many people the word means. */
const COMPANIONS: [RegExp, number][] = [
  [
    /\b(?:wife|husband|partner|spouse|girlfriend|boyfriend|couple(?! of| (?:hours|days))|honeymoon)\b|妻|(?<![丈工])夫|旦那|主人|彼女|彼氏|カップル|デート|아내|남편|와이프|부부|커플|[여남]자 ?친구|데이트/,
    1,
  ],
  [/\b(?:my|a|our) (?:friend|colleague|sister|brother)\b|友[人達]|(?<!자 ?)친구/, 1],
  [
    /\b(?:my|our|his|her|with) (?:\S+ )?(?:mother|mom|mum|grandmother|grandma)\b|(?<!父)母[とも]|어머니|엄마[와랑도]|할머니/,
    1,
  ],
  [/\b(?:my|our|his|her|with) (?:\S+ )?(?:father|dad|grandfather|grandpa)\b|父[とも]|아버지|아빠[와랑도]|할아버지/, 1],
  [/\b(?:my|our|his|her|with) (?:\S+ )?(?:grand)?parents\b|両親|祖父母|부모님/, 2],
];
/** Companions by number, who do not count the one who asks. */
const WITH_FRIENDS = pattern(
  `\\b(?:with|me and|me \\+|myself and) (?:my )?${N} (?:friends|colleagues|others)\\b`,
  `${N} (?:friends|colleagues) and (?:i|me)\\b`,
  `(?:友[人達]|친구) ?${HEADS}(?:と|이랑|과|하고)`,
);
const PERSON = `\\d ?[人名명]|${CHILD_CJK}|${COMPANIONS.map(([words]) => words.source).join("|")}|[父母]|엄마|아빠`;
const SOMEONE = `(?:(?:my|our|an?|another|\\d+) (?:\\S+ )?(?:adults?|friends?|years?[- ]olds?|\\d+-years?-olds?|${CHILDREN}|${CHILD})\\b|${PERSON})`;
/** A follow-up that brings more people, rather than counting them anew. "Also" must be said of them, and not of a place. */
const JOINS = pattern(
  `${SOMEONE}[^.?!]{0,30}?\\b(?:(?:coming|comes?|going|along) (?:too|as well)|also (?:com|go)\\w*|joins?|joining)\\b`,
  `\\b(?:add|also (?:bring|tak)\\w*) ${SOMEONE}|\\bbringing ${SOMEONE}[^.?!]{0,20} (?:too|as well)\\b`,
  `\\d more (?:adult|friend|${CHILDREN}|${CHILD})`,
  `(?:${PERSON}) ?(?:も?(?<=も)(?:一緒|行|来|連れ|参加)|[がを]?(?:増え|追加)|도?(?<=도) (?:같이|함께|가|데려)|[이가을를]? ?(?:추가|늘었|더 [가와]))`,
);
const ALONE = /\b(?:alone|solo|by myself|on my own|just me)\b|1人旅|私だけ|혼자/;
const NO_CHILDREN =
  /(?:\b(?:no|without)|(?:n'?t|\bnot) (?:have|got|bringing|taking|with|travell?ing with))(?: the| my| our| any)? (?:kids?|child|children|baby|toddler)\b|\b(?:kids|children) (?:are(?:n't| not) coming|(?:are )?stay\w* (?:at )?home)|adults?[- ]only|(?:kid|child)[- ]free|(?:子ども|子供|こども|赤ちゃん|子連れ)(?:なし|無し|抜き|[はが]?い(?:ない|ません)|(?:では|じゃ)(?:な|あり))|大人(?:だけ|のみ)|(?:아이|애|아기|자녀)들?[는은가이]? ?(?:없|빼고|안 [가데])|어른만|어른끼리/;
const SEVERAL_CHILDREN = pattern(`\\b(?:${CHILDREN})\\b`, "(?:子ども|子供)(?:たち|達)|双子|아이들|애들|쌍둥이");
const ONE_CHILD = pattern(`\\b(?:${CHILD}|little 1)\\b`, CHILD_CJK);
/** To ask for it is not to bring a child. */
const CHILD_FARE =
  /\b(?:kid|child|children)'?s?'? (?:fare|price|ticket)|(?:子供|子ども|こども)(?:料金|運賃)|어린이 ?요금/g;
const STROLLER = /stroller|pushchair|\bpram\b|ベビーカー|유모차/;
const STROLLER_AGE = 2;
const SON_AND_DAUGHTER = [/\bson\b|息子|아들/, /\bdaughter\b|娘|딸(?!기)/];

const captured = (match: RegExpMatchArray) => match.slice(1).filter(Boolean);
const numbersIn = (text: string, found: RegExp) =>
  [...text.matchAll(found)].flatMap((match) => captured(match)[0]?.match(/\d+/g) ?? []).map(Number);
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function readAges(text: string): { ages: number[]; ageImplied: boolean } {
  const paired = text.replace(SAME_AGE, (_, count = 2, ...ages) => `${ages.find(Boolean)} yo; `.repeat(Number(count)));
  const babies = numbersIn(text, IN_MONTHS).map((months) => Math.floor(months / 12));
  const stated = [...numbersIn(paired, AGES), ...babies].filter((age) => age < ADULT_AGE);
  // "A 7-year-old and a baby" is two children; "our toddler is 2" is one.
  const implied = AGE_WORDS.filter(([word, age]) => word.test(text) && !stated.some((own) => Math.abs(own - age) <= 3));
  const ages = [...stated, ...implied.map(([, age]) => age)];
  if (ages.length === 0 && STROLLER.test(text)) ages.push(STROLLER_AGE);
  return { ages: ages.slice(0, LARGEST_PARTY), ageImplied: ages.length > stated.length };
}

function likelyAdults(text: string, withChildren: boolean): number | undefined {
  if (withChildren)
    return /\bour\b|\bwe(?: have|'ve| are \w+ with|'re \w+ with)/.test(text) && !/\b(?:i|my|me)\b/.test(text) ? 2 : 1;
  return /\b(?:we|us|our)\b|私たち|우리|저희/.test(text) ? 2 : undefined;
}

/** The earlier party and those who join it, if any do. */
function withJoiners(earlier: PartyFacts, adults: number, children: number, ages: number[]): PartyFacts | undefined {
  const party = settleParty(earlier);
  const newAges = ages.filter((age) => !party.childAges.includes(age));
  const young = Math.max(children, newAges.length);
  if (adults + young === 0) return undefined;
  return {
    adults: party.adults + adults,
    children: party.childAges.length + young,
    ages: [...party.childAges, ...newAges],
    ageImplied: party.assumed.age,
  };
}

/** The party of a folded request, over that of the requests before it. */
export function readParty(folded: string, earlier?: PartyFacts): PartyFacts {
  const text = plainNumbers(folded.toLowerCase().replace(CHILD_FARE, " "));
  const companions = sum(COMPANIONS.map(([words, count]) => (words.test(text) ? count : 0)));
  const alone = ALONE.test(text);
  const friends = numbersIn(text, WITH_FRIENDS).at(-1);
  const adults = numbersIn(text, ADULTS).at(-1) ?? (friends && friends + 1);
  const people = numbersIn(text.replace(ADULTS, ";").replace(COUNTED_CHILDREN, ";"), PEOPLE).at(-1);
  const { ages, ageImplied } = readAges(text);
  const several = text.search(SEVERAL_CHILDREN) >= 0 || SON_AND_DAUGHTER.every((word) => word.test(text));
  const someChildren = several ? 2 : Number(ages.length > 0 || text.search(ONE_CHILD) >= 0);
  const likely = likelyAdults(text, someChildren > 0);

  // "2 kids" said twice is two children, and "1 boy and 1 girl" is too.
  const counts = new Map([...text.matchAll(COUNTED_CHILDREN)].map((match) => [match[0], Number(captured(match)[0])]));
  const children = sum([...counts.values()]);
  if (earlier && text.search(JOINS) >= 0 && !people && !NO_CHILDREN.test(text)) {
    const joined = withJoiners(
      earlier,
      friends ?? adults ?? companions,
      children,
      ageImplied && earlier.ages ? [] : ages,
    );
    if (joined) return joined;
  }

  const facts = { likelyAdults: likely, ...earlier };
  if (adults !== undefined || people || companions || alone) {
    // A head count already holds the companions that the request goes on to name.
    Object.assign(facts, { people, adults: adults ?? (people ? undefined : 1 + companions) });
  }
  if (NO_CHILDREN.test(text) || (alone && !someChildren)) return { ...facts, children: 0, ages: [], someChildren: 0 };
  if (counts.size > 0) facts.children = children;
  const news = ageImplied
    ? !earlier?.ages?.length
    : earlier?.ageImplied || ages.some((age) => !earlier?.ages?.includes(age));
  if (news && ages.length > 0) Object.assign(facts, { ages, ageImplied });
  return { ...facts, someChildren: Math.max(someChildren, earlier?.someChildren ?? 0) };
}

/** Fills in what the facts leave open. */
export function settleParty({
  adults,
  children,
  people,
  ages = [],
  ageImplied = false,
  someChildren = 0,
  likelyAdults,
}: PartyFacts): Party {
  const rest = people && adults && someChildren ? people - adults : 0;
  const unnumbered = people && someChildren > 1 ? Math.max(people - 2, Math.min(2, people - 1)) : someChildren;
  const count = Math.min(LARGEST_PARTY, children ?? Math.max(ages.length, rest || unnumbered));
  const length = children === 0 ? 0 : Math.max(count, ages.length);
  const childAges = Array.from({ length }, (_, index) => ages[index] ?? ages.at(-1) ?? ASSUMED_AGE);
  const grown = adults ?? (people ? people - length : (likelyAdults ?? 1));
  return {
    adults: Math.max(grown, childAges.some((age) => age >= 6) && adults === 0 ? 0 : 1),
    childAges,
    assumed: { size: adults === undefined && !people, age: ageImplied || length > ages.length },
  };
}
