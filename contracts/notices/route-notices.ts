import { phrase } from "../language.ts";

/** What a reader is told about how the request was read and routed. */
export const ROUTE_NOTICES = {
  route_by_search: phrase({
    en: "The model gave no valid route, so a keyword search chose the specialists.",
    ja: "モデルが専門家を正しく割り当てられなかったため、キーワード検索で専門家を選びました。",
    ko: "모델이 전문가를 제대로 배정하지 못해 키워드 검색으로 전문가를 정했습니다.",
  }),
  "facts_by_code.invalid_reply": phrase({
    en: "The model's reading of the request was not valid, so only the facts that are beyond doubt were read. Check them.",
    ja: "モデルが依頼を正しく読み取れなかったため、明らかな事実だけを反映しました。内容をご確認ください。",
    ko: "모델이 요청을 제대로 읽지 못해 명백한 사실만 반영했습니다. 내용을 확인해 주세요.",
  }),
  "facts_by_code.follow_up": phrase<{ names: string[] }>({
    en: ({ names }) =>
      `Without a model, a follow-up is read only for plain names and numbers. These facts are unchanged: ${names.join(", ")}.`,
    ja: ({ names }) =>
      `モデルがないため、追加の依頼からは明確な名称と数字だけを読み取ります。次の項目は前回のままです: ${names.join("、")}`,
    ko: ({ names }) =>
      `모델이 없어 후속 요청에서는 분명한 명칭과 숫자만 읽습니다. 다음 항목은 이전과 같습니다: ${names.join(", ")}`,
  }),
  facts_from_part: phrase<{ files: string[] }>({
    en: ({ files }) => `Facts were read from only the start of ${files.join(", ")}. Check that none is missing.`,
    ja: ({ files }) => `${files.join("、")}は冒頭部分だけから事実を読み取りました。漏れがないかご確認ください。`,
    ko: ({ files }) =>
      `${files.join(", ")} 파일은 앞부분에서만 사실관계를 읽었습니다. 빠진 내용이 없는지 확인해 주세요.`,
  }),
  list_replaced: phrase<{ name: string; before: string; after: string }>({
    en: ({ name, before, after }) =>
      `The follow-up replaced ${name}, which was ${before} and is now ${after}. If you meant to add to it, state the whole list.`,
    ja: ({ name, before, after }) =>
      `追加の依頼により、${name}を${before}から${after}に置き換えました。書き足す場合は、すべての項目を記載してください。`,
    ko: ({ name, before, after }) =>
      `후속 요청에 따라 ${name} 목록을 바꾸었습니다: ${before} → ${after}. 추가하려던 것이라면 전체 목록을 적어 주세요.`,
  }),
  fact_changed: phrase<{ name: string; before: string; after: string; quote: string }>({
    en: ({ name, before, after, quote }) =>
      `The fact ${name} was given as ${before}. It is now ${after}, because the request says "${quote}".`,
    ja: ({ name, before, after, quote }) =>
      `依頼に「${quote}」とあるため、${name}を入力値の${before}から${after}に変更しました。`,
    ko: ({ name, before, after, quote }) =>
      `요청의 “${quote}” 내용에 따라, 직접 입력한 ${name} 값을 변경했습니다: ${before} → ${after}`,
  }),
};
