import type { Language } from "../contracts/language.ts";

/** A sheet's headings and statuses in Japanese and Korean. In English, a name is its own word. */
const WORDS = {
  row: ["行", "행"],
  request: ["依頼", "요청"],
  files: ["ファイル", "파일"],
  attachments: ["添付ファイル", "첨부 파일"],
  title: ["タイトル", "제목"],
  team: ["チーム", "팀"],
  opened: ["受付日時", "접수 일시"],
  status: ["状態", "상태"],
  recommendation: ["推奨", "권고"],
  settled: ["検証済み", "검증 완료"],
  stance: ["判断", "판단"],
  summary: ["要約", "요약"],
  doubts: ["懸念点", "의문점"],
  flags: ["指摘", "지적 사항"],
  attention: ["確認が必要な点", "확인이 필요한 사항"],
  waiting_actions: ["承認待ちの操作", "승인 대기 조치"],
  decision: ["決定", "결정"],
  amount: ["金額", "금액"],
  decided_by: ["決定者", "결정자"],
  note: ["メモ", "메모"],
  assignee: ["担当者", "담당자"],
  problem: ["問題", "문제"],
  case: ["案件ID", "케이스 ID"],
  link: ["リンク", "링크"],
  input: ["入力", "입력"],
  running: ["進行中", "진행 중"],
  awaiting_decision: ["決定待ち", "결정 대기"],
  on_hold: ["保留中", "보류 중"],
  done: ["完了", "완료"],
  failed: ["失敗", "실패"],
  canceled: ["中止", "취소됨"],
  refused: ["受付不可", "접수 불가"],
  stopped: ["中断", "중단됨"],
  not_started: ["未着手", "시작 전"],
} as const satisfies Record<string, readonly [ja: string, ko: string]>;

export type Word = keyof typeof WORDS;

export function wordFor(word: Word, language: Language | undefined): string {
  const [ja, ko] = WORDS[word];
  return language ? { en: word.replaceAll("_", " "), ja, ko }[language] : word;
}
