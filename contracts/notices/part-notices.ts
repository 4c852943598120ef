import { phrase } from "../language.ts";
import type { Notice } from "../opinion.ts";

type Page = { page: number };

/**
 * The parts of a file that were not read. Each is a few words that are listed inside the notice `unread_pages.parts`.
 */
export const PART_NOTICES = {
  "part.charts": phrase({ en: "its charts", ja: "グラフ", ko: "차트" }),
  "part.diagrams": phrase({ en: "its diagrams", ja: "図表", ko: "도표" }),
  "part.embeddings": phrase({ en: "the files embedded in it", ja: "埋め込みファイル", ko: "삽입된 파일" }),
  "part.comments": phrase({ en: "the comments on its cells", ja: "セルのコメント", ko: "셀 메모" }),
  "part.struck_cells": phrase({ en: "which of its cells are struck out", ja: "セルの取り消し線", ko: "셀의 취소선" }),
  "part.error_cells": phrase({
    en: "cells that show an error, such as #N/A",
    ja: "#N/Aなどのエラーが出ているセル",
    ko: "#N/A 등 오류가 표시된 셀",
  }),
  "part.formulas": phrase({
    en: "formulas that were saved with no result (open it in Excel, and save it again)",
    ja: "計算結果が保存されていない数式。Excelで開いて保存し直してください",
    ko: "계산 결과가 저장되지 않은 수식. Excel에서 열어 다시 저장하세요",
  }),
  "part.rich_text": phrase({
    en: "its text, which is in RTF (save it as .eml)",
    ja: "RTF形式の本文。.emlで保存し直してください",
    ko: "RTF 형식의 본문. .eml로 다시 저장하세요",
  }),
  "part.illegible": phrase({ en: "text that is illegible", ja: "判読できない文字", ko: "판독할 수 없는 글자" }),
  "part.no_text": phrase({ en: "which has no legible text", ja: "判読できる文字なし", ko: "판독 가능한 글자 없음" }),
  "part.page": phrase<Page>({
    en: ({ page }) => `page ${page}`,
    ja: ({ page }) => `${page}ページ`,
    ko: ({ page }) => `${page}쪽`,
  }),
  "part.illegible_on_page": phrase<Page>({
    en: ({ page }) => `illegible text on page ${page}`,
    ja: ({ page }) => `${page}ページの判読できない文字`,
    ko: ({ page }) => `${page}쪽의 판독할 수 없는 글자`,
  }),
  "part.picture": phrase<Page>({
    en: ({ page }) => `a picture or an equation on page ${page}`,
    ja: ({ page }) => `${page}ページの画像または数式`,
    ko: ({ page }) => `${page}쪽의 그림 또는 수식`,
  }),
  "part.past_ocr_limit": phrase<Page>({
    en: ({ page }) => `the pictures on page ${page}, which are past MAX_OCR_PAGES`,
    ja: ({ page }) => `上限MAX_OCR_PAGESを超えた${page}ページの画像`,
    ko: ({ page }) => `MAX_OCR_PAGES 한도를 넘은 ${page}쪽의 그림`,
  }),
  "part.marks": phrase<Page>({
    en: ({ page }) => `a stamp or handwriting on page ${page}`,
    ja: ({ page }) => `${page}ページの押印または手書き`,
    ko: ({ page }) => `${page}쪽의 도장 또는 손글씨`,
  }),
  "part.within": phrase<{ file: string; notices: [Notice] }>({
    en: ({ file, notices }) => `${file}, ${notices[0].text}`,
    ja: ({ file, notices }) => `${file}: ${notices[0].text}`,
    ko: ({ file, notices }) => `${file}: ${notices[0].text}`,
  }),
  "part.unreadable": phrase<{ error: string }>({
    en: ({ error }) => error,
    ja: ({ error }) => `開けない添付ファイル。詳細: ${error}`,
    ko: ({ error }) => `열 수 없는 첨부 파일. 상세: ${error}`,
  }),
  "part.more": phrase<{ count: number }>({
    en: ({ count }) => `${count} more`,
    ja: ({ count }) => `ほか${count}件`,
    ko: ({ count }) => `외 ${count}건`,
  }),
};
