import { phrase } from "../language.ts";

type Quote = { quote: string; mayBeTranslation: boolean };
type Stated = { stated: string };
type Sources = { sources: string[] };

const digits = (value: number) => value.toLocaleString("en-US");

const TRANSLATION = {
  en: " It may be a translation, which code cannot check.",
  ja: "訳文の可能性がありますが、訳文は自動では照合できません。",
  ko: " 번역문일 수 있으나, 번역문은 자동으로 대조할 수 없습니다.",
};

const notFound = phrase<Stated>({
  en: ({ stated }) =>
    `${stated} is not in the evidence or the request, and does not follow from the figures beside it.`,
  ja: ({ stated }) => `「${stated}」は根拠資料にも依頼にもなく、前後の数字からも算出できません。`,
  ko: ({ stated }) => `‘${stated}’ 수치는 근거 자료나 요청에 없고, 함께 적힌 숫자로도 산출되지 않습니다.`,
});

const miscalculated = phrase<Stated & { workings: string; result: number }>({
  en: ({ stated, workings, result }) => `${workings} comes to ${digits(result)}, not ${stated}.`,
  ja: ({ stated, workings, result }) => `${workings}の計算結果は${digits(result)}で、${stated}ではありません。`,
  ko: ({ stated, workings, result }) =>
    `${workings}의 계산 결과는 ${digits(result)}입니다. 기재된 값(${stated})과 다릅니다.`,
});

/** What the checks say about a text. */
export const FLAG_NOTICES = {
  unknown_citation: phrase<{ id: string }>({
    en: ({ id }) => `It cites ${id}, but there is no such item of evidence.`,
    ja: ({ id }) => `存在しない根拠（${id}）を引用しています。`,
    ko: ({ id }) => `존재하지 않는 근거(${id})를 인용했습니다.`,
  }),
  "quote_not_found.anywhere": phrase<Quote>({
    en: ({ quote, mayBeTranslation }) =>
      `The quote “${quote}” is not in the evidence or the request.${mayBeTranslation ? TRANSLATION.en : ""}`,
    ja: ({ quote, mayBeTranslation }) =>
      `引用文「${quote}」は根拠資料にも依頼にもありません。${mayBeTranslation ? TRANSLATION.ja : ""}`,
    ko: ({ quote, mayBeTranslation }) =>
      `“${quote}” 인용문은 근거 자료나 요청에 없습니다.${mayBeTranslation ? TRANSLATION.ko : ""}`,
  }),
  "quote_not_found.in_cited": phrase<Quote & Sources>({
    en: ({ quote, sources, mayBeTranslation }) =>
      `The quote “${quote}” is not in the source cited for it (${sources.join(" or ")}).${mayBeTranslation ? TRANSLATION.en : ""}`,
    ja: ({ quote, sources, mayBeTranslation }) =>
      `引用文「${quote}」は、示された出典（${sources.join("、")}）にありません。${mayBeTranslation ? TRANSLATION.ja : ""}`,
    ko: ({ quote, sources, mayBeTranslation }) =>
      `“${quote}” 인용문은 표시된 출처(${sources.join(", ")})에 없습니다.${mayBeTranslation ? TRANSLATION.ko : ""}`,
  }),
  "quote_not_found.misplaced": phrase<Sources & { quote: string }>({
    en: ({ quote, sources }) =>
      `The quote “${quote}” is from ${sources.join(" or ")}, not from the source cited for it.`,
    ja: ({ quote, sources }) => `引用文「${quote}」は、示された出典ではなく${sources.join("または")}の文言です。`,
    ko: ({ quote, sources }) => `“${quote}” 인용문은 표시된 출처가 아니라 ${sources.join(" 또는 ")}에 있는 문구입니다.`,
  }),
  "unsupported_amount.not_found": notFound,
  "unsupported_amount.miscalculated": miscalculated,
  "unsupported_amount.other_currency": phrase<Stated & { found: string }>({
    en: ({ stated, found }) => `${stated} is in another currency than its source, which gives ${found}.`,
    ja: ({ stated, found }) => `「${stated}」は出典と通貨が異なります。出典の金額は${found}です。`,
    ko: ({ stated, found }) => `‘${stated}’ 금액은 출처와 통화가 다릅니다. 출처의 금액은 ${found}입니다.`,
  }),
  "unsupported_amount.argument": phrase<Stated & { tool: string; key: string }>({
    en: ({ stated, tool, key }) =>
      `The ${tool} tool was given ${stated}${key && ` as ${key}`}, which is not in the evidence or the request.`,
    ja: ({ stated, tool, key }) =>
      `ツール「${tool}」に渡された金額（${key && `${key}: `}${stated}）は、根拠資料にも依頼にもありません。`,
    ko: ({ stated, tool, key }) =>
      `${tool} 도구에 입력된 금액(${key && `${key}: `}${stated})은 근거 자료나 요청에 없습니다.`,
  }),
  "unsupported_amount.from_tool": phrase<Stated & { tool: string; argument: string }>({
    en: ({ stated, tool, argument }) =>
      `${stated} comes from the ${tool} tool, which was given an unsupported amount (${argument}).`,
    ja: ({ stated, tool, argument }) =>
      `「${stated}」は、根拠のない金額（${argument}）をもとにツール「${tool}」が算出したものです。`,
    ko: ({ stated, tool, argument }) =>
      `‘${stated}’ 금액은 근거 없는 금액(${argument})을 바탕으로 ${tool} 도구가 산출한 것입니다.`,
  }),
  "unsupported_number.not_found": notFound,
  "unsupported_number.miscalculated": miscalculated,
  unexplained_change: phrase({
    en: "The stance changed, and the new version cites no evidence.",
    ja: "判断が変わりましたが、修正後の意見には根拠が示されていません。",
    ko: "판단이 바뀌었으나 수정 의견에 근거가 제시되지 않았습니다.",
  }),
  truncated: phrase({
    en: "The text reached its length limit and is cut off.",
    ja: "長さの上限に達したため、文章が途中で切れています。",
    ko: "길이 제한에 걸려 내용이 중간에 끊겼습니다.",
  }),
};
