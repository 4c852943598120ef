import type { Route } from "../contracts/case.ts";
import type { ReadProgress } from "../contracts/document.ts";
import { phrase } from "../contracts/language.ts";

type Round = { role: string; round: number };

/** What the terminal says while a turn runs, and after it. */
export const PROGRESS_WORDS = {
  routing: phrase({ en: "route", ja: "専門家の割り当て", ko: "전문가 배정" }),
  routed: phrase<Route>({
    en: ({ by, agents }) => `route (${by}): ${agents.join(", ") || "nobody fits"}`,
    ja: ({ by, agents }) =>
      `専門家の割り当て（${{ model: "モデル", search: "検索", user: "指定", all: "全員" }[by]}）: ${agents.join("、") || "該当なし"}`,
    ko: ({ by, agents }) =>
      `전문가 배정(${{ model: "모델", search: "검색", user: "직접 지정", all: "전원" }[by]}): ${agents.join(", ") || "해당 없음"}`,
  }),
  critique: phrase<Round>({
    en: ({ role, round }) => `${role}, review ${round}`,
    ja: ({ role, round }) => `${role}、レビュー${round}回目`,
    ko: ({ role, round }) => `${role}, ${round}차 검토`,
  }),
  revise: phrase<Round>({
    en: ({ role, round }) => `${role}, revision ${round}`,
    ja: ({ role, round }) => `${role}、修正${round}回目`,
    ko: ({ role, round }) => `${role}, ${round}차 수정`,
  }),
  readingFile: phrase<ReadProgress>({
    en: ({ file, done, total }) => `reading ${file}${total > 1 ? `: ${done} of ${total} pages` : ""}`,
    ja: ({ file, done, total }) => `${file}を読み込み中${total > 1 ? `: ${done} / ${total}ページ` : ""}`,
    ko: ({ file, done, total }) => `${file} 읽는 중${total > 1 ? `: ${total}쪽 중 ${done}쪽` : ""}`,
  }),
  queued: phrase({ en: "queued", ja: "順番待ち", ko: "대기 중" }),
  started: phrase({ en: "started", ja: "開始", ko: "시작" }),
  reading: phrase({ en: "reading", ja: "資料を確認中", ko: "자료 확인 중" }),
  writing: phrase({ en: "writing", ja: "作成中", ko: "작성 중" }),
  reviewing: phrase({ en: "reviewing", ja: "レビュー中", ko: "검토 중" }),
  failed: phrase({ en: "failed", ja: "失敗", ko: "실패" }),
  holds: phrase({ en: "holds", ja: "意見を維持", ko: "의견 유지" }),
  indexing: phrase<string>({
    en: (file) => `indexing ${file}`,
    ja: (file) => `${file}の索引を作成中`,
    ko: (file) => `${file} 색인 중`,
  }),
  done: phrase<string>({
    en: (time) => `done in ${time}`,
    ja: (time) => `完了（${time}）`,
    ko: (time) => `완료(${time})`,
  }),

  noModel: phrase({ en: "no model", ja: "モデルなし", ko: "모델 없음" }),
  decide: phrase({ en: "Awaiting your decision", ja: "決定待ち", ko: "결정 대기 중" }),
  retry: phrase({ en: "Retry what failed", ja: "失敗した作業を再実行するには", ko: "실패한 작업 재시도" }),
  followUp: phrase({ en: "Follow up", ja: "追加で依頼するには", ko: "후속 요청" }),
};
