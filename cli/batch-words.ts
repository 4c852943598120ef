import type { RowResult } from "../cases/batch/result-sheet.ts";
import { phrase } from "../contracts/language.ts";
import { counted } from "./terminal.ts";

/** A count of rows in some state, as in "3 new". */
const inState = (en: string, ja: string, ko: string) =>
  phrase<number>({
    en: (count) => `${count.toLocaleString("en-US")} ${en}`,
    ja: (count) => `${ja} ${count}件`,
    ko: (count) => `${ko} ${count}건`,
  });

/** How many rows ended in each way. */
export const ENDINGS = {
  awaiting_decision: inState("awaiting a decision", "決定待ち", "결정 대기"),
  done: inState("done", "完了", "완료"),
  on_hold: inState("on hold", "保留中", "보류 중"),
  canceled: inState("canceled", "中止", "취소됨"),
  running: inState("running", "進行中", "진행 중"),
  failed: inState("failed", "失敗", "실패"),
  refused: inState("refused", "受付不可", "접수 불가"),
  stopped: inState("stopped", "中断", "중단됨"),
  not_started: inState("not started", "未着手", "시작 전"),
} satisfies Record<RowResult["status"], unknown>;

/** What `plenum batch` says on the terminal. */
export const BATCH_WORDS = {
  row: phrase<number>({ en: (row) => `Row ${row}`, ja: (row) => `${row}行目`, ko: (row) => `${row}행` }),
  rows: phrase<number>({ en: (n) => counted(n, "row"), ja: (n) => `${n}行`, ko: (n) => `${n}개 행` }),
  columnAs: phrase<{ heading: string; use: string }>({
    en: ({ heading, use }) => `${heading} as ${use}`,
    ja: ({ heading, use }) => `${heading} → ${use}`,
    ko: ({ heading, use }) => `${heading} → ${use}`,
  }),
  columnsRead: phrase({ en: "Columns read", ja: "読み込む列", ko: "읽는 열" }),
  columnsUnread: phrase<string>({
    en: (list) => `Columns that the team does not see: ${list} (to have it read one, use --column)`,
    ja: (list) => `チームが読まない列: ${list}（読ませるには --column を使います）`,
    ko: (list) => `팀이 읽지 않는 열: ${list} (읽게 하려면 --column 옵션을 쓰세요)`,
  }),
  notRead: phrase({ en: "Not read", ja: "読み込まない部分", ko: "읽지 않은 부분" }),
  model: phrase({ en: "Model", ja: "モデル", ko: "모델" }),
  plan: phrase<string>({
    en: (list) => `Rows: ${list}.`,
    ja: (list) => `内訳: ${list}`,
    ko: (list) => `내역: ${list}`,
  }),
  fresh: inState("new", "新規", "신규"),
  toFinish: inState("to finish", "続きを処理", "이어서 처리"),
  finishedBefore: inState("finished before", "処理済み", "이미 처리됨"),
  timeLeft: phrase<string>({
    en: (time) => `${time} left`,
    ja: (time) => `残り${time}`,
    ko: (time) => `${time} 남음`,
  }),
  progress: phrase<{ done: number; total: number }>({
    en: ({ done, total }) => `${done} of ${total} done`,
    ja: ({ done, total }) => `${total}件中${done}件が終了`,
    ko: ({ done, total }) => `${total}건 중 ${done}건 끝남`,
  }),
  howToStop: phrase({
    en: "Ctrl-C stops, and the same command goes on later.",
    ja: "Ctrl-Cで中断でき、同じコマンドで再開できます。",
    ko: "Ctrl-C로 중단하고, 같은 명령으로 이어서 할 수 있습니다.",
  }),
  filesUnread: phrase<number>({
    en: (n) => `${counted(n, "file")} not read`,
    ja: (n) => `読み取れないファイル ${n}件`,
    ko: (n) => `읽지 못한 파일 ${n}개`,
  }),
  gaveUp: phrase<number>({
    en: (n) => `The model could not be reached for ${n} cases in a row, so the rest were not started.`,
    ja: (n) => `${n}件続けてモデルに接続できなかったため、残りは開始していません。`,
    ko: (n) => `${n}건 연속으로 모델에 연결하지 못해 나머지는 시작하지 않았습니다.`,
  }),
  moreRemarks: phrase<number>({
    en: (n) => `The results have ${counted(n, "more such remark")}.`,
    ja: (n) => `ほか${n}件の注意点は結果のシートにあります。`,
    ko: (n) => `나머지 유의 사항 ${n}건은 결과 시트에 있습니다.`,
  }),
  settled: phrase<{ settled: number; advised: number }>({
    en: ({ settled, advised }) => `Settled: ${settled} of ${counted(advised, "recommendation")}.`,
    ja: ({ settled, advised }) => `推奨${advised}件のうち${settled}件が検証済みです。`,
    ko: ({ settled, advised }) => `권고 ${advised}건 중 ${settled}건이 검증 완료되었습니다.`,
  }),
  runAgain: phrase<number>({
    en: (n) => `Run the same command again to finish ${counted(n, "row")}.`,
    ja: (n) => `同じコマンドをもう一度実行すると、残りの${n}行を処理します。`,
    ko: (n) => `같은 명령을 다시 실행하면 남은 ${n}개 행을 처리합니다.`,
  }),
  correctRows: phrase({
    en: "Correct the refused rows, and run the same command again.",
    ja: "受付できなかった行を修正して、同じコマンドをもう一度実行してください。",
    ko: "접수되지 않은 행을 고친 뒤 같은 명령을 다시 실행하세요.",
  }),
  written: phrase<string>({
    en: (path) => `The results are in ${path}.`,
    ja: (path) => `結果を${path}に保存しました。`,
    ko: (path) => `결과를 ${path} 파일에 저장했습니다.`,
  }),
};
