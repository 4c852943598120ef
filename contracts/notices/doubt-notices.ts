import { phrase } from "../language.ts";
import { ADD_A_MODEL } from "./turn-notices.ts";

/** Why a recommendation is not settled, where no other notice says so. */
export const DOUBT_NOTICES = {
  "doubt.check_differs": phrase<{ stance: string; reason?: string }>({
    en: ({ stance, reason }) =>
      `An independent check, which saw the evidence and none of the opinions, came to ${stance}.${reason ? ` It said: ${reason}` : ""}`,
    ja: ({ stance, reason }) =>
      `各専門家の意見を見ずに根拠資料だけで行った独立チェックの結論は「${stance}」です。${reason ? `理由: ${reason}` : ""}`,
    ko: ({ stance, reason }) =>
      `전문가 의견을 보지 않고 근거 자료만으로 진행한 독립 검증의 결론은 ‘${stance}’입니다.${reason ? ` 사유: ${reason}` : ""}`,
  }),
  "doubt.stance_changed": phrase<{ agent: string; stance: string }>({
    en: ({ agent, stance }) => `${agent} first said ${stance}, and changed that in review.`,
    ja: ({ agent, stance }) => `${agent}の当初の判断は「${stance}」で、相互レビューの中で変わりました。`,
    ko: ({ agent, stance }) => `${agent}: 처음 판단은 ‘${stance}’였으나 상호 검토에서 바뀌었습니다.`,
  }),
  "doubt.no_check": phrase({
    en: `No independent check was made, because it needs the default model. To add one, ${ADD_A_MODEL.en}`,
    ja: `既定のモデルがないため、独立チェックは行っていません。モデルを使うには、${ADD_A_MODEL.ja}`,
    ko: `기본 모델이 없어 독립 검증을 하지 않았습니다. 모델을 쓰려면 ${ADD_A_MODEL.ko}`,
  }),
  "doubt.unread_facts": phrase<{ names: string[] }>({
    en: ({ names }) => `These facts could not be read from the case: ${names.join(", ")}. Give them, and ask again.`,
    ja: ({ names }) => `次の項目を読み取れませんでした: ${names.join("、")}。入力のうえ、もう一度ご依頼ください。`,
    ko: ({ names }) => `다음 항목을 읽지 못했습니다: ${names.join(", ")}. 직접 입력한 뒤 다시 요청해 주세요.`,
  }),
  "doubt.no_stances": phrase({
    en: "No specialist took a stance.",
    ja: "判断を示した専門家がいません。",
    ko: "판단을 제시한 전문가가 없습니다.",
  }),
  "doubt.no_stance": phrase<{ agent: string }>({
    en: ({ agent }) => `${agent} took no stance.`,
    ja: ({ agent }) => `${agent}は判断を示していません。`,
    ko: ({ agent }) => `${agent}: 판단을 제시하지 않았습니다.`,
  }),
  "doubt.missing_fact": phrase<{ question?: string }>({
    en: ({ question }) => (question ? `A fact is missing. Ask: ${question}` : "A fact is missing."),
    ja: ({ question }) => `判断に必要な事実が不足しています。${question ? `確認事項: ${question}` : ""}`,
    ko: ({ question }) => `판단에 필요한 사실이 빠져 있습니다.${question ? ` 확인할 사항: ${question}` : ""}`,
  }),
};
