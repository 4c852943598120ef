import { phrase } from "../language.ts";
import type { Notice } from "../opinion.ts";

type File = { file: string };

const listed = (parts: Notice[]) => parts.map(({ text }) => text).join("; ");

type Changes = Record<"removed" | "changed" | "added", string[]>;

const listChanges = (changes: Changes, words: Record<keyof Changes, string>) =>
  (["removed", "changed", "added"] as const)
    .flatMap((how) => (changes[how].length ? `${words[how]}: ${changes[how].join(", ")}` : []))
    .join("; ");

/** What a reader is told about files, and the search in them. */
export const DOCUMENT_NOTICES = {
  "unread_pages.file": phrase<File & { error: string }>({
    en: ({ file, error }) => `The team answered without ${error.startsWith(`${file}: `) ? error : `${file}. ${error}`}`,
    ja: ({ file, error }) => `${file}は読み取れなかったため、回答に反映されていません。詳細: ${error}`,
    ko: ({ file, error }) => `${file} 파일은 읽지 못해 답변에 반영되지 않았습니다. 상세: ${error}`,
  }),
  "unread_pages.picture": phrase<File>({
    en: ({ file }) => `${file} has no text that could be read, and the team cannot see pictures. Look at it yourself.`,
    ja: ({ file }) => `${file}には読み取れる文字がなく、チームは画像の内容を判断できません。原本をご確認ください。`,
    ko: ({ file }) =>
      `${file} 파일에는 읽을 수 있는 글자가 없고, 팀은 사진을 판독하지 못합니다. 원본을 직접 확인해 주세요.`,
  }),
  "unread_pages.pages": phrase<File & { pages: number[] }>({
    en: ({ file, pages }) =>
      `${pages.length === 1 ? `Page ${pages[0]} of ${file} has` : `Pages ${pages.join(", ")} of ${file} have`} no text that could be read. Look there yourself.`,
    ja: ({ file, pages }) => `${file}の${pages.join("、")}ページは文字を読み取れませんでした。原本をご確認ください。`,
    ko: ({ file, pages }) =>
      `${file} 파일의 ${pages.join(", ")}쪽은 글자를 읽지 못했습니다. 원본을 직접 확인해 주세요.`,
  }),
  "unread_pages.parts": phrase<File & { notices: Notice[] }>({
    en: ({ file, notices }) => `Part of ${file} was not read: ${listed(notices)}. Look there yourself.`,
    ja: ({ file, notices }) => `${file}の一部を読み取れませんでした（${listed(notices)}）。原本をご確認ください。`,
    ko: ({ file, notices }) => `${file} 파일의 일부를 읽지 못했습니다(${listed(notices)}). 원본을 직접 확인해 주세요.`,
  }),
  doubtful_figures: phrase<File & { figures: string[] }>({
    en: ({ file, figures }) =>
      `${file} was read by OCR, which may have misread ${figures.join("; ")}. Check the original.`,
    ja: ({ file, figures }) =>
      `${file}はOCRで読み取ったため、数字を誤認した可能性があります（${figures.join("; ")}）。原本と照合してください。`,
    ko: ({ file, figures }) =>
      `${file} 파일은 OCR로 읽어 숫자를 잘못 인식했을 수 있습니다(${figures.join("; ")}). 원본과 대조해 주세요.`,
  }),
  "dropped_evidence.attachments": phrase<{ files: string[] }>({
    en: ({ files }) => `Only the best passages of ${files.join(", ")} were read: the whole did not fit.`,
    ja: ({ files }) => `${files.join("、")}は全文が収まらないため、関連の深い箇所だけを読みました。`,
    ko: ({ files }) => `${files.join(", ")} 파일은 분량이 많아 관련성이 높은 부분만 읽었습니다.`,
  }),
  other_language: phrase({
    en: "The request is in another language than the documents, and no model translated it, so the search may have missed what matters. Ask in the documents' language, or set a model.",
    ja: "依頼と資料の言語が異なり、モデルによる翻訳も行われていないため、重要な箇所が検索から漏れている可能性があります。資料と同じ言語で依頼するか、モデルを設定してください。",
    ko: "요청과 자료의 언어가 다른데 모델이 번역하지 않아, 중요한 내용이 검색에서 빠졌을 수 있습니다. 자료와 같은 언어로 요청하거나 모델을 설정해 주세요.",
  }),
  documents_changed: phrase<Changes>({
    en: (changes) =>
      `The team's files changed before this turn ended (${listChanges(changes, { removed: "removed", changed: "changed", added: "added" })}). Work that was already finished used the old files, and the rest used the new ones.`,
    ja: (changes) =>
      `検討の途中でチームの資料が変わりました（${listChanges(changes, { removed: "削除", changed: "変更", added: "追加" })}）。完了済みの作業は変更前の資料に、残りの作業は変更後の資料に基づいています。`,
    ko: (changes) =>
      `검토 도중 팀 자료가 바뀌었습니다(${listChanges(changes, { removed: "삭제", changed: "변경", added: "추가" })}). 이미 끝난 작업은 변경 전 자료를, 나머지는 변경 후 자료를 기준으로 했습니다.`,
  }),
};
