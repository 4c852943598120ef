const NUMBER_WORDS = [
  "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen",
  "一 二 三 四 五 六 七 八 九 十",
  "ひとり ふたり",
  "한 두 세 네 다섯 여섯 일곱 여덟 아홉 열 열한 열두",
  "하나 둘 셋 넷",
].map((list) => list.split(" "));
const NUMBER_WORD = new RegExp(
  [
    `\\b(?:${NUMBER_WORDS[0]?.join("|")})\\b`,
    "(?<![十一二三四五六七八九])[一二三四五六七八九十](?=[人名歳才])|ひとり|ふたり",
    // After a digit, 세 is "years old" and not "three".
    `(?<![가-힣]|\\d ?)(?:${NUMBER_WORDS[3]?.join("|")})(?= ?(?:명|살|사람|식구|분|아이|자녀|딸|아들))`,
    "(?:하나|둘|셋|넷)(?![째러요]| ?다| 중)",
  ].join("|"),
  "g",
);

const gradeIn = (school: string) =>
  new RegExp(
    `(?<![\\p{sc=Han}가-힣])(?:${school})([1-6])(?:年生?|학년|(?=$|[ ,.)、。・のとでをがは男女息娘이랑아딸]))`,
    "gu",
  );
/** A year of school, and the age in its first year. */
const GRADES: [RegExp, number][] = [
  [/\b(\d\d?)(?:st|nd|rd|th)[- ]grader?s?\b/g, 6],
  [gradeIn("小学?校?|초(?:등학교 ?|등 ?)?"), 6],
  [gradeIn("中学?校?|중(?:학교 ?)?"), 12],
  [gradeIn("高校?|고(?:등학교 ?)?"), 15],
];
const SHORTHANDS: [RegExp, string][] = [
  [/\b(\d)a ?[+,]? ?(\d)c\b/g, "$1 adults $2 children"],
  [/(\d)(?=adult|kid|child|people|ppl|pax)/g, "$1 "],
  [/年少/g, "3歳"],
  [/(?<![一1])年中(?=[さのと)、])/g, "4歳"],
  [/年長/g, "5歳"],
  [/돌쟁이|(?<![가-힣])돌 (?=지난|아기)/g, "1살 "],
];

/** Writes small counts and years of school as digits, so that each pattern for a party is needed once. */
export function plainNumbers(lowerCase: string): string {
  // 둘 and ふたり carry their own "people".
  let text = lowerCase.replace(NUMBER_WORD, (word) => {
    const value = Math.max(...NUMBER_WORDS.map((words) => words.indexOf(word))) + 1;
    return value + (/り/.test(word) ? "人" : /하나|둘|셋|넷/.test(word) ? "명" : "");
  });
  for (const [grade, age] of GRADES) text = text.replace(grade, (_, year) => `${age + Number(year) - 1}歳`);
  for (const [shorthand, plain] of SHORTHANDS) text = text.replace(shorthand, plain);
  return text.replace(/\b(\d) couples\b/g, (_, count) => `${2 * Number(count)} adults`);
}
