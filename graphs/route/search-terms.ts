import { z } from "zod";
import type { Document } from "../../contracts/document.ts";
import { languageTag } from "../../contracts/language.ts";
import { budgetsFor, fitsIn, passagesOf } from "../../documents/search/evidence-budget.ts";
import { sampleOf } from "../../documents/search/first-evidence.ts";
import { STOP_WORDS } from "../../documents/search/terms-of.ts";
import type { Team } from "../../team-files/team.ts";

const SAMPLE_CHARACTERS = 80;
const LANGUAGES = { en: "English", ja: "Japanese", ko: "Korean" };

/**
 * If a small model is asked directly for keywords, it writes "damage" and "claim", and goes on until its tokens run
 * out. So it first retells the request, which keeps the terms that follow concrete, and every field has a maximum
 * length.
 */
const TWO_TERMS = { type: "array", items: { type: "string", maxLength: 40 }, maxItems: 2 };
const FIELDS = { story: { type: "string", maxLength: 120 }, categories: TWO_TERMS, legalTerms: TWO_TERMS };

/** The examples come from unrelated fields, so that the model learns the method and does not copy their words. */
const EXAMPLES = [
  {
    request: "My boss kept me at the shop until 1 a.m. three times in May and paid nothing extra. Can he do that?",
    en: [
      "Worker kept late at night at the shop with no extra pay",
      ["wages", "remuneration"],
      ["overtime", "night work"],
    ],
    ja: ["店で深夜まで働かされ、残業代が出ない", ["賃金", "手当"], ["時間外労働", "深夜業"]],
    ko: ["가게에서 밤늦게까지 일했는데 수당을 못 받음", ["임금", "보수"], ["연장근로", "야간근로"]],
  },
  {
    request: "4월 2일에 30만 원 주고 산 청소기를 아이가 떨어뜨려서 안 켜져요. 무상 수리 되나요?",
    en: [
      "Child dropped a vacuum cleaner; buyer wants a free repair",
      ["appliances", "electronics"],
      ["impact", "misuse"],
    ],
    ja: ["子どもが掃除機を落とし、無償修理を求めている", ["家電", "電気製品"], ["衝撃", "誤使用"]],
    ko: ["아이가 청소기를 떨어뜨려 무상 수리를 원함", ["가전", "전자제품"], ["충격", "과실"]],
  },
  {
    request: "アパートでハムスターを2匹飼ったら、大家に6月末までに出て行けと言われました。",
    en: ["Tenant kept hamsters; landlord wants them to leave", ["pets", "animals"], ["eviction", "termination"]],
    ja: ["ハムスターを飼い、大家に退去を求められた", ["ペット", "動物"], ["明渡し", "解除"]],
    ko: ["햄스터를 길러 집주인이 퇴거를 요구함", ["반려동물", "가축"], ["명도", "해지"]],
  },
];

const lineOf = (reply: unknown): string =>
  typeof reply === "string"
    ? reply
    : Object.values(reply ?? {})
        .map(lineOf)
        .filter(Boolean)
        .join(", ");

/**
 * The server's grammar enforces the fields, but zod accepts any reply and joins it into one line. Bad terms therefore
 * never fail the route or the facts.
 */
const field = z
  .unknown()
  .overwrite(lineOf)
  .meta({ type: "object", properties: FIELDS, required: Object.keys(FIELDS), additionalProperties: false });

interface Turn {
  team: Team;
  attachments: Document[];
  /** The model's window in tokens. */
  window: number;
}

/**
 * Builds the part of the routing call that asks for search terms. Returns null if every document fits the prompt whole.
 */
export function searchTermsPart({ team, attachments, window }: Turn) {
  const budgets = budgetsFor(window);
  const libraries = [...team.resources.libraries.values()].filter(
    ({ shelves }) => !fitsIn(passagesOf(shelves), budgets.library),
  );
  const searched = [
    ...new Set(libraries.flatMap(({ documents }) => documents)),
    ...(fitsIn(passagesOf(attachments), budgets.attachments) ? [] : attachments),
  ];
  // The terms are written in the language of the longest document, since a search leaves out the most of that one.
  const [longest] = searched.toSorted((a, b) => b.passages.length - a.passages.length);
  if (!longest) return null;
  const sample = sampleOf(longest);
  const tag = languageTag(sample) ?? (isEnglish(sample) ? "en" : undefined);
  const words = tag
    ? `a few ${LANGUAGES[tag]} words`
    : `a few words, in the language of the text ${JSON.stringify(sample.slice(0, SAMPLE_CHARACTERS))},`;
  const instruction = [
    `In "searchTerms", write ${words} to look this request up in a formal document: its story in one short line (what happened to what, and what anyone wants), two categories of the things in it, and two formal words for the main issue. Leave out dates, sums, and words that would fit any request. For example${tag ? "" : ", for a document in English"}:`,
    ...EXAMPLES.map((example) => {
      const terms = Object.fromEntries(Object.keys(FIELDS).map((name, at) => [name, example[tag ?? "en"][at]]));
      return `${example.request}\n"searchTerms":${JSON.stringify(terms)}`;
    }),
  ].join("\n");
  /** Keeps the search terms of a team's own example only if they are in the language of the document being searched. */
  const inExample = (terms?: object) =>
    terms && languageTag(lineOf(terms)) === languageTag(sample) ? terms : undefined;
  return { field, instruction, inExample };
}

/** About a third of English prose is stop words such as "the" and "of". Text in other languages has few of them. */
function isEnglish(text: string): boolean {
  const words = text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  return words.filter((word) => STOP_WORDS.has(word)).length > words.length / 6;
}
