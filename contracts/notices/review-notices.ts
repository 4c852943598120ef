import { phrase } from "../language.ts";

type Agent = { agent: string };
type Objection = { from: string; to: string };
type Detail = { detail: string };

const each = (stances: Record<string, string>, show: (agent: string, stance: string) => string) =>
  Object.entries(stances).map(([agent, stance]) => show(agent, stance));

/** What a reader is told about the specialists' review of one another. */
export const REVIEW_NOTICES = {
  stances_differ: phrase<{ stances: Record<string, string> }>({
    en: ({ stances }) =>
      `The stances differ: ${each(stances, (agent, stance) => `${agent} says ${stance}`).join(", ")}.`,
    ja: ({ stances }) =>
      `専門家によって判断が分かれています。${each(stances, (agent, stance) => `${agent}は「${stance}」`).join("、")}です。`,
    ko: ({ stances }) =>
      `전문가별 판단이 엇갈립니다: ${each(stances, (agent, stance) => `${agent} ‘${stance}’`).join(", ")}`,
  }),
  dissent: phrase<Objection & { reason: string }>({
    en: ({ from, to, reason }) => `${from} still objects to ${to}: ${reason}`,
    ja: ({ from, to, reason }) => `${to}の意見に対する${from}の異議が残っています: ${reason}`,
    ko: ({ from, to, reason }) => `${to} 의견에 대한 ${from}의 이의가 남아 있습니다: ${reason}`,
  }),
  unreviewed: phrase<Agent>({
    en: ({ agent }) => `Nobody has reviewed the last version by ${agent}.`,
    ja: ({ agent }) => `${agent}の最終意見は、他の専門家のレビューを受けていません。`,
    ko: ({ agent }) => `${agent}의 최종 의견은 다른 전문가의 검토를 거치지 않았습니다.`,
  }),
  no_review: phrase({
    en: "Review is on, but none took place, because no second specialist or critic was there to do it.",
    ja: "相互レビューは有効ですが、レビューできる専門家がほかにいないため、実施されていません。",
    ko: "상호 검토가 켜져 있으나, 검토할 다른 전문가가 없어 진행되지 않았습니다.",
  }),
  rejected_revision: phrase<Agent>({
    en: ({ agent }) =>
      `A revision by ${agent} added words or figures that are in no source, so its previous version is kept.`,
    ja: ({ agent }) => `${agent}の修正意見には出典にない文言や数字が加わっていたため、修正前の意見を掲載しています。`,
    ko: ({ agent }) => `${agent}의 수정 의견에 출처에 없는 문구나 수치가 추가되어 수정 전 의견을 유지합니다.`,
  }),
  agreement_without_evidence: phrase({
    en: "The specialists agree, but none of them cites any evidence.",
    ja: "専門家の意見は一致していますが、いずれも根拠を示していません。",
    ko: "전문가 의견은 일치하지만 아무도 근거를 제시하지 않았습니다.",
  }),

  // These four say whose text was flagged. They are the only notices with a `detail`, which is how `noticeText` knows
  // them.
  "flag.opinion": phrase<Agent & Detail>({
    en: ({ agent, detail }) => `${agent}: ${detail}`,
    ja: ({ agent, detail }) => `${agent}の意見: ${detail}`,
    ko: ({ agent, detail }) => `${agent} 의견: ${detail}`,
  }),
  "flag.summary": phrase<Detail>({
    en: ({ detail }) => `The summary: ${detail}`,
    ja: ({ detail }) => `要約: ${detail}`,
    ko: ({ detail }) => `요약: ${detail}`,
  }),
  "flag.objection": phrase<Objection & Detail>({
    en: ({ from, to, detail }) => `The objection by ${from} to ${to}: ${detail}`,
    ja: ({ from, to, detail }) => `${from}から${to}への異議: ${detail}`,
    ko: ({ from, to, detail }) => `${to} 의견에 대한 ${from}의 이의: ${detail}`,
  }),
  "flag.reply": phrase<Objection & Detail>({
    en: ({ from, to, detail }) => `The reply by ${to} to ${from}: ${detail}`,
    ja: ({ from, to, detail }) => `${to}から${from}への回答: ${detail}`,
    ko: ({ from, to, detail }) => `${from}의 이의에 대한 ${to}의 답변: ${detail}`,
  }),
};
