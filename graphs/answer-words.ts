import { phrase } from "../contracts/language.ts";
import type { Review } from "../contracts/opinion.ts";

const OUTCOMES = {
  agreed: phrase({ en: "agreed", ja: "合意", ko: "합의" }),
  split: phrase({ en: "split", ja: "意見の相違あり", ko: "의견 불일치" }),
  incomplete: phrase({
    en: "incomplete, since some work failed",
    ja: "一部の作業が失敗したため未完了",
    ko: "일부 작업 실패로 미완료",
  }),
};

const counted = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** The words that code writes in an answer. */
export const ANSWER_WORDS = {
  attention: phrase({ en: "Needs attention", ja: "注意事項", ko: "유의 사항" }),
  facts: phrase({ en: "Facts", ja: "事実関係", ko: "사실관계" }),
  dissent: phrase({ en: "Dissent", ja: "反対意見", ko: "반대 의견" }),
  sources: phrase({ en: "Sources", ja: "出典", ko: "출처" }),
  shared: phrase({ en: "Shared evidence", ja: "共通の根拠資料", ko: "공통 근거 자료" }),
  stances: phrase({ en: "Stances", ja: "各専門家の判断", ko: "전문가별 판단" }),
  review: phrase({ en: "Review", ja: "相互レビュー", ko: "상호 검토" }),

  nobodyFits: phrase<{ team: string; description: string }>({
    en: ({ team, description }) =>
      `No specialist of the ${team} team fits this request. ${description} You can ask about:`,
    ja: ({ team, description }) =>
      `「${team}」には、このご依頼に対応できる専門家がいません。${description}次の内容についてご相談いただけます。`,
    ko: ({ team, description }) =>
      `‘${team}’에는 이 요청을 맡을 전문가가 없습니다. ${description} 다음 내용을 문의할 수 있습니다.`,
  }),
  settled: phrase<string>({
    en: (stance) => `**Recommendation: ${stance}**, settled. The specialists agree, and so does an independent check.`,
    ja: (stance) => `**推奨: ${stance}**（検証済み）各専門家の判断が一致し、独立チェックも同じ結論です。`,
    ko: (stance) => `**권고: ${stance}** (검증 완료) 전문가 판단이 모두 일치하며 독립 검증의 결론도 같습니다.`,
  }),
  unsettled: phrase<string>({
    en: (stance) => `**Recommendation: ${stance}**, not settled.`,
    ja: (stance) => `**推奨: ${stance}**（要確認）`,
    ko: (stance) => `**권고: ${stance}** (검토 필요)`,
  }),
  onlyAdvice: phrase({
    en: "This is advice for the person who decides. It is not the decision.",
    ja: "この内容は決裁者のための参考意見であり、最終決定ではありません。",
    ko: "이 내용은 결정권자를 위한 참고 의견이며 최종 결정이 아닙니다.",
  }),
  withdrawn: phrase({
    en: "The text above is withdrawn.",
    ja: "上記の内容は取り消します。",
    ko: "위 내용은 철회합니다.",
  }),
  outcome: phrase<{ outcome: Review["outcome"]; rounds: number; open: number }>({
    en: ({ outcome, rounds, open }) =>
      `${OUTCOMES[outcome]("en")}, after ${counted(rounds, "round")}${open ? `, with ${counted(open, "open objection")}` : ""}.`,
    ja: ({ outcome, rounds, open }) =>
      `${OUTCOMES[outcome]("ja")}（${rounds}回実施${open ? `、未解決の異議${open}件` : ""}）`,
    ko: ({ outcome, rounds, open }) =>
      `${OUTCOMES[outcome]("ko")} (${rounds}회 진행${open ? `, 미해결 이의 ${open}건` : ""})`,
  }),
  onlyShared: phrase({
    en: "This specialist has only the shared evidence below.",
    ja: "この専門家の根拠資料は、下記の共通のものだけです。",
    ko: "이 전문가의 근거 자료는 아래의 공통 자료뿐입니다.",
  }),
  unreviewed: phrase({ en: "revised, unreviewed", ja: "修正後は未レビュー", ko: "수정 후 미검토" }),

  given: phrase({ en: " (given)", ja: "（入力値）", ko: " (직접 입력)" }),
  quoted: phrase<string>({
    en: (quote) => ` (from "${quote}")`,
    ja: (quote) => `（原文「${quote}」）`,
    ko: (quote) => ` (원문: “${quote}”)`,
  }),
  assumed: phrase({ en: "Assumed", ja: "仮定した値", ko: "가정한 값" }),
  unread: phrase({ en: "Not read", ja: "読み取れなかった項目", ko: "읽지 못한 항목" }),

  objection: phrase<{ from: string; to: string; round: number }>({
    en: ({ from, to, round }) => `**${from}** to **${to}**, round ${round}`,
    ja: ({ from, to, round }) => `**${from}** → **${to}**（${round}回目）`,
    ko: ({ from, to, round }) => `**${from}** → **${to}** (${round}차)`,
  }),
  replied: phrase<string>({
    en: (role) => `**${role}** replied`,
    ja: (role) => `**${role}の回答**`,
    ko: (role) => `**${role}의 답변**`,
  }),
  noReply: phrase<string>({
    en: (role) => `${role} has not replied.`,
    ja: (role) => `${role}からの回答はありません。`,
    ko: (role) => `${role}의 답변은 없습니다.`,
  }),
  citesNothing: phrase<{ role: string; sources: string }>({
    en: ({ role, sources }) => `${role} cites nothing. It was given: ${sources}`,
    ja: ({ role, sources }) => `${role}は出典を示していません。提供された資料: ${sources}`,
    ko: ({ role, sources }) => `${role}: 인용한 출처가 없습니다. 제공된 자료: ${sources}`,
  }),
};
