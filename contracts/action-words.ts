import type { Action } from "./action.ts";
import { type Audience, labelFor } from "./labels.ts";
import { phrase } from "./language.ts";

const STATES = {
  proposed: phrase({ en: "awaiting approval", ja: "承認待ち", ko: "승인 대기" }),
  running: phrase({ en: "approved, and running", ja: "承認済み・実行中", ko: "승인됨, 실행 중" }),
  done: phrase({ en: "approved and done", ja: "承認済み・実行完了", ko: "승인됨, 실행 완료" }),
  failed: phrase({ en: "failed", ja: "実行失敗", ko: "실행 실패" }),
  rejected: phrase({ en: "rejected, and not run", ja: "却下（未実行）", ko: "반려(실행 안 함)" }),
  replaced: phrase({
    en: "proposed again in a later turn, and not run",
    ja: "後の依頼で再提案（未実行）",
    ko: "이후 요청에서 다시 제안됨(실행 안 함)",
  }),
};

/** Describes an action for a reader, as in "file_ticket: approved and done". */
export const actionState = ({ tool, status, running, replacedBy }: Action, audience: Audience): string =>
  `${labelFor(audience, tool)}: ${STATES[running ? "running" : replacedBy ? "replaced" : status](audience.language)}`;

/** Returns what the action's tool returned, or why it failed. */
export const actionOutcome = ({ result = [], error }: Action): string[] =>
  error === undefined ? result.map(({ text }) => text) : [error];
