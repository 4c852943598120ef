import { phrase } from "../language.ts";
import type { Flag } from "../opinion.ts";

type Agent = { agent: string };
type Measured = { model: string; measuredOn: string; right: number; total: number; sample: string };
type Counted = Agent & { count: number };

export const ADD_A_MODEL = {
  en: "set PLENUM_MODEL=embedded, which downloads a small model (1.9 GB), or set OPENAI_BASE_URL and OPENAI_MODEL for a server, in the environment or in .env.",
  ja: "環境変数か.envに、PLENUM_MODEL=embedded（1.9 GBの小型モデルをダウンロードします）、またはサーバー用のOPENAI_BASE_URLとOPENAI_MODELを設定してください。",
  ko: "환경 변수나 .env에 PLENUM_MODEL=embedded(1.9 GB 소형 모델을 내려받습니다) 또는 서버용 OPENAI_BASE_URL과 OPENAI_MODEL을 설정하세요.",
};

/** A specialist that names its own model needs a model server, so the embedded model is not suggested. */
const SET_A_MODEL = {
  en: "set OPENAI_BASE_URL and OPENAI_MODEL in the environment or in .env.",
  ja: "環境変数か.envにOPENAI_BASE_URLとOPENAI_MODELを設定してください。",
  ko: "환경 변수나 .env에 OPENAI_BASE_URL과 OPENAI_MODEL을 설정하세요.",
};

const percent = (part: number, whole: number) => `${Math.round((100 * part) / whole)}%`;
const details = (flags: Flag[]) => flags.map(({ detail }) => detail);

/** What a reader is told about the specialists' work and the summary. */
export const TURN_NOTICES = {
  no_model: phrase({
    en: `No model is set, so this is the evidence alone, with no stances, review or summary. To add one, ${ADD_A_MODEL.en}`,
    ja: `モデルが設定されていないため、根拠資料のみを表示しています。判断、相互レビュー、要約はありません。モデルを使うには、${ADD_A_MODEL.ja}`,
    ko: `모델이 설정되어 있지 않아 판단, 상호 검토, 요약 없이 근거 자료만 표시합니다. 모델을 쓰려면 ${ADD_A_MODEL.ko}`,
  }),
  "no_model.specialist": phrase<Agent>({
    en: ({ agent }) => `${agent} has no model, so its opinion is its evidence alone. To give it one, ${SET_A_MODEL.en}`,
    ja: ({ agent }) =>
      `${agent}にはモデルがないため、意見には根拠資料のみを掲載しています。モデルを使うには、${SET_A_MODEL.ja}`,
    ko: ({ agent }) => `${agent}: 모델이 없어 의견에는 근거 자료만 실었습니다. 모델을 쓰려면 ${SET_A_MODEL.ko}`,
  }),
  small_model: phrase<Measured>({
    en: ({ model, measuredOn, right, total, sample }) =>
      `A small model (${model}) judged this case, so check the evidence yourself. When last measured, on ${measuredOn}, this team was right in ${right} of ${total} test cases (${percent(right, total)}): ${sample}.`,
    ja: ({ model, measuredOn, right, total, sample }) =>
      `この案件は小型モデル（${model}）が判断しています。必ず根拠資料をご確認ください。${measuredOn}での前回の測定では、このチームの正答は${total}件中${right}件（${percent(right, total)}）でした（対象: ${sample}）。`,
    ko: ({ model, measuredOn, right, total, sample }) =>
      `이 케이스는 소형 모델(${model})이 판단했으므로 근거 자료를 직접 확인해 주세요. ${measuredOn} 모델로 마지막에 측정했을 때, 이 팀의 판단은 ${total}건 중 ${right}건(${percent(right, total)})이 맞았습니다(측정 대상: ${sample}).`,
  }),

  outdated_summary: phrase({
    en: "The summary was written before the retry, and may leave out what has changed since.",
    ja: "この要約は再実行の前に作成されたもので、その後の変更が反映されていない可能性があります。",
    ko: "이 요약은 재시도 전에 작성되어 이후 바뀐 내용이 빠져 있을 수 있습니다.",
  }),
  withdrawn_summary: phrase<{ flags: Flag[] }>({
    en: ({ flags }) => `The written summary was replaced by the specialists' own words. ${details(flags).join(" ")}`,
    ja: ({ flags }) => `作成された要約は取り下げ、各専門家の文章に差し替えました。${details(flags).join("")}`,
    ko: ({ flags }) => `작성된 요약을 철회하고 각 전문가의 문장으로 대체했습니다. ${details(flags).join(" ")}`,
  }),

  tool_failed: phrase<Agent & { tool: string; error: string }>({
    en: ({ agent, tool, error }) => `${agent} could not use ${tool}: ${error}`,
    ja: ({ agent, tool, error }) => `${agent}はツール「${tool}」を使えませんでした。詳細: ${error}`,
    ko: ({ agent, tool, error }) => `${agent}: ${tool} 도구를 사용하지 못했습니다. 상세: ${error}`,
  }),
  tool_steps: phrase<Agent & { steps: number }>({
    en: ({ agent, steps }) => `${agent} used all ${steps} of its tool steps, then had to answer.`,
    ja: ({ agent, steps }) =>
      `${agent}はツールの使用回数が上限（${steps}回）に達したため、その時点の情報で回答しました。`,
    ko: ({ agent, steps }) => `${agent}: 도구 사용 한도(${steps}회)에 도달해 그때까지의 정보로 답변했습니다.`,
  }),
  deciding_words_not_found: phrase<Agent & { quote: string }>({
    en: ({ agent, quote }) =>
      `${agent} based its stance on words that are not in the case or the documents: “${quote}”`,
    ja: ({ agent, quote }) => `${agent}が判断の根拠とした文言は、案件にも資料にもありません:「${quote}」`,
    ko: ({ agent, quote }) => `${agent}: 판단의 근거로 삼은 문구가 요청과 자료 어디에도 없습니다. “${quote}”`,
  }),
  tools_refused: phrase<Agent>({
    en: ({ agent }) => `${agent} answered without tools: the model or its server could not call them.`,
    ja: ({ agent }) => `モデルまたはそのサーバーがツールを呼び出せないため、${agent}はツールなしで回答しました。`,
    ko: ({ agent }) => `${agent}: 모델 또는 모델 서버가 도구를 호출하지 못해 도구 없이 답변했습니다.`,
  }),
  "dropped_evidence.clipped": phrase<Agent & { tool: string; findings: number; characters: number }>({
    en: ({ agent, tool, findings, characters }) =>
      `${agent} read only the start of what ${tool} returned: ${findings} findings of ${characters} characters at most.`,
    ja: ({ agent, tool, findings, characters }) =>
      `${agent}はツール「${tool}」の結果を冒頭だけ読みました（最大${findings}件、各${characters}文字まで）。`,
    ko: ({ agent, tool, findings, characters }) =>
      `${agent}: ${tool} 도구의 결과를 앞부분만 읽었습니다(최대 ${findings}건, 건당 ${characters}자).`,
  }),
  "dropped_evidence.window": phrase<Counted>({
    en: ({ agent, count }) =>
      `${agent} did not see its ${count} lowest-ranked evidence items: they did not fit the model's window.`,
    ja: ({ agent, count }) => `モデルの入力上限を超えたため、${agent}は関連度の低い根拠${count}件を読んでいません。`,
    ko: ({ agent, count }) => `${agent}: 모델의 입력 한도를 넘어 관련성이 낮은 근거 ${count}건은 읽지 못했습니다.`,
  }),
  "dropped_evidence.review": phrase<Counted>({
    en: ({ agent, count }) =>
      `${agent} reviewed without ${count} of the items that its peers cited: they did not fit the model's window.`,
    ja: ({ agent, count }) =>
      `モデルの入力上限を超えたため、${agent}は他の専門家が引用した根拠のうち${count}件を読まずにレビューしました。`,
    ko: ({ agent, count }) =>
      `${agent}: 모델의 입력 한도를 넘어 다른 전문가가 인용한 근거 중 ${count}건은 읽지 못한 채 검토했습니다.`,
  }),
};
