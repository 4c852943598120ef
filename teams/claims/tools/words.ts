import { caseLanguage, phrase, type ToolTask } from "plenum-agents";

export const languageOf = ({ request, earlierRequests }: ToolTask) => caseLanguage(request, earlierRequests);

/** The time limit runs from the loss, or from its discovery. */
type Start = { event: "loss" | "discovery"; start: string };
type Dates = Start & { notice: string };

const EVENTS = { ja: { loss: "事故日", discovery: "発見日" }, ko: { loss: "사고일", discovery: "발견일" } };
const inDays = (count: number) => (count === 1 ? "1 day" : `${count} days`);

/** What the claims team's tools tell the specialists and the reader. */
export const WORDS = {
  noCause: phrase({
    en: "The case does not say what caused the loss, so cover cannot be judged until we have the cause and the date.",
    ja: "損害の原因が記載されていないため、原因と発生日を確認するまで補償の可否は判断できません。",
    ko: "손해의 원인이 적혀 있지 않아, 원인과 발생일을 확인하기 전에는 보상 여부를 판단할 수 없습니다.",
  }),

  noLossDate: phrase<string>({
    en: (notice) => `Notice was given on ${notice}. The date of loss is not known.`,
    ja: (notice) => `事故受付日は${notice}です。事故日は不明です。`,
    ko: (notice) => `사고 접수일은 ${notice}입니다. 사고일은 확인되지 않았습니다.`,
  }),
  noNoticeDate: phrase<Start>({
    en: ({ event, start }) =>
      `The ${event} was on ${start}. The date of notice is not known, which does not make it late.`,
    ja: ({ event, start }) =>
      `${EVENTS.ja[event]}は${start}です。事故受付日は不明ですが、それだけで通知の遅れとはなりません。`,
    ko: ({ event, start }) =>
      `${EVENTS.ko[event]}은 ${start}입니다. 사고 접수일은 확인되지 않았으나, 그것만으로 통지가 늦었다고 볼 수는 없습니다.`,
  }),
  noticeFirst: phrase<Dates>({
    en: ({ event, start, notice }) => `The notice (${notice}) is dated before the ${event} (${start}): check both.`,
    ja: ({ event, start, notice }) =>
      `事故受付日（${notice}）が${EVENTS.ja[event]}（${start}）より前です。両方を確認してください。`,
    ko: ({ event, start, notice }) =>
      `사고 접수일(${notice})이 ${EVENTS.ko[event]}(${start})보다 앞섭니다. 두 날짜를 확인해 주세요.`,
  }),
  interval: phrase<Dates & { days: number }>({
    en: ({ event, start, notice, days }) =>
      `The notice (${notice}) came ${inDays(days)} after the ${event} (${start}).`,
    ja: ({ event, start, notice, days }) =>
      `事故受付日（${notice}）は${EVENTS.ja[event]}（${start}）の${days}日後です。`,
    ko: ({ event, start, notice, days }) =>
      `사고 접수일(${notice})은 ${EVENTS.ko[event]}(${start})로부터 ${days}일 뒤입니다.`,
  }),
  timeLimit: phrase<{ allowed: number; daysLate: number }>({
    en: ({ allowed, daysLate }) =>
      `The policy allows ${inDays(allowed)}, so it was ${daysLate ? `${inDays(daysLate)} late. The policy says what follows from late notice` : "in time"}.`,
    ja: ({ allowed, daysLate }) =>
      `約款上の通知期限は${allowed}日のため、${daysLate ? `${daysLate}日の遅れです。通知が遅れた場合の扱いは約款によります` : "期限内です"}。`,
    ko: ({ allowed, daysLate }) =>
      `약관상 통지 기한은 ${allowed}일이므로 ${daysLate ? `${daysLate}일 늦었습니다. 통지 지연의 처리는 약관에 따릅니다` : "기한 내에 접수되었습니다"}.`,
  }),

  noAmount: phrase<string>({
    en: (reason) => `The amount payable is not known. ${reason}`,
    ja: (reason) => `支払額は算出できません。${reason}`,
    ko: (reason) => `지급액을 산정할 수 없습니다. ${reason}`,
  }),
  unreadSums: phrase({
    en: "Some of the claimed sums could not be read.",
    ja: "請求額の一部を読み取れませんでした。",
    ko: "청구 금액 중 일부를 읽지 못했습니다.",
  }),
  noCurrency: phrase({
    en: "The claimed sums name no currency. Give it as the fact currency.",
    ja: "請求額に通貨の記載がありません。事実関係の「通貨」を入力してください。",
    ko: "청구 금액에 통화가 적혀 있지 않습니다. 사실관계의 ‘통화’를 입력해 주세요.",
  }),
  tooManyKinds: phrase<{ count: number; total: number }>({
    en: ({ count, total }) =>
      `The ${count} items add up to ${total}, but are of too many kinds to look up their limits.`,
    ja: ({ count, total }) => `${count}品目の合計は${total}ですが、種類が多すぎて限度額を確認できません。`,
    ko: ({ count, total }) => `${count}개 품목의 합계는 ${total}입니다. 종류가 너무 많아 한도를 확인할 수 없습니다.`,
  }),
  noModel: phrase({
    en: "No model has read the policy's deductible and limits.",
    ja: "約款の免責金額と限度額を読み取るモデルがありません。",
    ko: "약관의 자기부담금과 한도를 읽을 모델이 없습니다.",
  }),
  unreadTerms: phrase({
    en: "The policy's deductible and limits could not be read.",
    ja: "約款の免責金額と限度額を読み取れませんでした。",
    ko: "약관의 자기부담금과 한도를 읽지 못했습니다.",
  }),
  otherCurrency: phrase<{ currency: string | null; figure?: string }>({
    en: ({ currency, figure }) =>
      `The claim is in ${currency}, and the policy's figure ${figure} is not. Nothing is converted.`,
    ja: ({ currency, figure }) =>
      `請求額の通貨（${currency}）が約款の金額（${figure}）と異なります。為替換算は行いません。`,
    ko: ({ currency, figure }) => `청구 통화(${currency})가 약관의 금액(${figure})과 다릅니다. 환산은 하지 않습니다.`,
  }),

  claimed: phrase<{ name: string; sum: string; limit: string | null }>({
    en: ({ name, sum, limit }) => `Claimed for ${name}: ${sum}${limit ? `, over the limit of ${limit}` : ""}.`,
    ja: ({ name, sum, limit }) => `請求額（${name}）は${sum}${limit ? `で、限度額${limit}を超えています` : "です"}。`,
    ko: ({ name, sum, limit }) => `청구액(${name})은 ${sum}${limit ? `이며 한도(${limit})를 넘습니다` : "입니다"}.`,
  }),
  deducted: phrase<{ loss: string; deductible: string; left: string }>({
    en: ({ loss, deductible, left }) => `${loss} less the deductible of ${deductible} leaves ${left}.`,
    ja: ({ loss, deductible, left }) => `${loss}から免責金額${deductible}を差し引くと${left}です。`,
    ko: ({ loss, deductible, left }) => `${loss}에서 자기부담금 ${deductible} 공제 후 ${left}입니다.`,
  }),
  noDeductible: phrase({
    en: "No deductible was found in the policy, so none was taken off.",
    ja: "約款に免責金額が見当たらないため、差し引いていません。",
    ko: "약관에서 자기부담금을 찾지 못해 공제하지 않았습니다.",
  }),
  ceiling: phrase<string>({
    en: (most) => `The limits allow at most ${most}. The deductible came off before the limits.`,
    ja: (most) => `限度額により、支払は最大${most}です。免責金額は限度額を適用する前に差し引いています。`,
    ko: (most) => `한도에 따라 최대 ${most}까지 지급할 수 있습니다. 자기부담금은 한도를 적용하기 전에 공제했습니다.`,
  }),
  payable: phrase<string>({
    en: (sum) => `Payable if covered: ${sum}.`,
    ja: (sum) => `補償対象となる場合の支払額は${sum}です。`,
    ko: (sum) => `보상 대상일 경우 지급액은 ${sum}입니다.`,
  }),
};
