import { phrase } from "../language.ts";

type Changes = Record<"removed" | "changed" | "added", string[]>;

const listed = (changes: Changes, words: Record<keyof Changes, string>) =>
  (["removed", "changed", "added"] as const)
    .flatMap((how) => (changes[how].length ? `${words[how]}: ${changes[how].join(", ")}` : []))
    .join("; ");

/** What a reader is told about a stored turn that was stopped and then went on. */
export const CASE_NOTICES = {
  documents_changed: phrase<Changes>({
    en: (changes) =>
      `The team's files changed before this turn ended (${listed(changes, { removed: "removed", changed: "changed", added: "added" })}). Work that was already finished used the old files, and the rest used the new ones.`,
    ja: (changes) =>
      `検討の途中でチームの資料が変わりました（${listed(changes, { removed: "削除", changed: "変更", added: "追加" })}）。完了済みの作業は変更前の資料に、残りの作業は変更後の資料に基づいています。`,
    ko: (changes) =>
      `검토 도중 팀 자료가 바뀌었습니다(${listed(changes, { removed: "삭제", changed: "변경", added: "추가" })}). 이미 끝난 작업은 변경 전 자료를, 나머지는 변경 후 자료를 기준으로 했습니다.`,
  }),
};
