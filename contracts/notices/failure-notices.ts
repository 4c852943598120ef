import type { ErrorCode, Failure } from "../errors.ts";
import { type Language, languageTag, phrase } from "../language.ts";
import type { TaskKind } from "../task.ts";

/** `error` and `code` are the failure's message and code. The message is in English, and often quotes a server. */
type Failed = { error: string; code?: string };
type OfAgent = Failed & { agent: string };

const WORK: Record<Language, Record<TaskKind, string>> = {
  en: { draft: "opinion", critique: "review", revise: "revision" },
  ja: { draft: "意見の作成", critique: "レビュー", revise: "意見の修正" },
  ko: { draft: "의견 작성", critique: "검토", revise: "의견 수정" },
};

/** A short cause for each error code, for readers who may not understand the English message. */
const CAUSES = new Map<string, { ja: string; ko: string }>(
  Object.entries({
    model_unreachable: { ja: "モデルに接続できません。", ko: "모델에 연결할 수 없습니다." },
    model_refused: { ja: "モデルのサーバーが要求を拒否しました。", ko: "모델 서버가 요청을 거부했습니다." },
    model_failed: { ja: "モデルの処理中にエラーが発生しました。", ko: "모델 처리 중 오류가 발생했습니다." },
    model_invalid_reply: { ja: "モデルの応答の形式が正しくありません。", ko: "모델의 응답 형식이 올바르지 않습니다." },
    context_exceeded: { ja: "モデルの入力上限を超えました。", ko: "모델의 입력 한도를 넘었습니다." },
    tool_failed: { ja: "ツールでエラーが発生しました。", ko: "도구에서 오류가 발생했습니다." },
    agent_failed: { ja: "エージェントから回答を得られませんでした。", ko: "에이전트에서 답변을 받지 못했습니다." },
    no_answer: { ja: "どの専門家からも回答がありませんでした。", ko: "답변한 전문가가 없습니다." },
    bad_team: { ja: "チームの設定に誤りがあります。", ko: "팀 설정에 오류가 있습니다." },
    bad_settings: { ja: "設定に誤りがあります。", ko: "설정에 오류가 있습니다." },
    bad_request: { ja: "入力を受け付けられませんでした。", ko: "입력을 받아들일 수 없습니다." },
    unreadable_document: { ja: "ファイルを読み込めませんでした。", ko: "파일을 읽지 못했습니다." },
    not_found: { ja: "指定されたものが見つかりません。", ko: "지정한 대상을 찾을 수 없습니다." },
    unknown_team: { ja: "チームが見つかりません。", ko: "팀을 찾을 수 없습니다." },
    conflict: { ja: "現在の状態では実行できません。", ko: "현재 상태에서는 할 수 없습니다." },
    too_large: { ja: "上限を超えています。", ko: "한도를 넘었습니다." },
    busy: { ja: "Plenumが混み合っています。", ko: "Plenum에 작업이 몰려 있습니다." },
    damaged_case: { ja: "保存された案件が破損しています。", ko: "저장된 케이스가 손상되었습니다." },
    storage_failed: { ja: "データを保存できません。", ko: "데이터를 저장할 수 없습니다." },
  } satisfies Partial<Record<ErrorCode, object>>),
);

const why = phrase<Failed>({
  en: ({ error }) => error,
  ja: ({ error, code = "" }) => `${CAUSES.get(code)?.ja ?? ""}詳細: ${error}`,
  ko: ({ error, code = "" }) => `${CAUSES.get(code)?.ko ?? ""} 상세: ${error}`.trimStart(),
});

/** Returns an error's message for a reader. In Japanese and Korean, an English message gets a translated cause first. */
export const explainFailure = ({ code, message }: Failure, language: Language | undefined): string =>
  CAUSES.has(code) && !languageTag(message) ? why(language, { code, error: message }) : message;

/** What a reader is told about work that failed or was stopped. */
export const FAILURE_NOTICES = {
  "failure.turn": phrase<Failed>({
    en: ({ error }) => error,
    ja: (failed) =>
      failed.code === "canceled"
        ? "この検討は完了していません。ここまでに終わった作業だけを掲載しています。"
        : `検討を完了できませんでした。${why("ja", failed)}`,
    ko: (failed) =>
      failed.code === "canceled"
        ? "이 검토는 완료되지 않았습니다. 지금까지 끝난 작업만 실었습니다."
        : `검토를 마치지 못했습니다. ${why("ko", failed)}`,
  }),
  "failure.task": phrase<OfAgent & { task: TaskKind }>({
    en: ({ agent, task, error }) =>
      `The ${WORK.en[task]} of ${agent} failed${task === "revise" ? ", so its previous version is kept" : ""}. ${error}`,
    ja: ({ agent, task, ...failed }) =>
      `${agent}は${WORK.ja[task]}に失敗しました。${task === "revise" ? "修正前の意見を掲載しています。" : ""}${why("ja", failed)}`,
    ko: ({ agent, task, ...failed }) =>
      `${agent}: ${WORK.ko[task]}에 실패했습니다. ${task === "revise" ? "수정 전 의견을 유지합니다. " : ""}${why("ko", failed)}`,
  }),
  "failure.stance": phrase<OfAgent>({
    en: ({ agent, error }) => `The stance of ${agent} failed. ${error}`,
    ja: ({ agent, ...failed }) => `${agent}の判断を得られませんでした。${why("ja", failed)}`,
    ko: ({ agent, ...failed }) => `${agent}의 판단을 받지 못했습니다. ${why("ko", failed)}`,
  }),
  "failure.summary": phrase<Failed>({
    en: ({ error }) => `The summary failed. ${error}`,
    ja: (failed) => `要約を作成できませんでした。${why("ja", failed)}`,
    ko: (failed) => `요약을 작성하지 못했습니다. ${why("ko", failed)}`,
  }),
  "failure.check": phrase<Failed>({
    en: ({ error }) => `The independent check failed. ${error}`,
    ja: (failed) => `独立チェックを実施できませんでした。${why("ja", failed)}`,
    ko: (failed) => `독립 검증을 하지 못했습니다. ${why("ko", failed)}`,
  }),
};
