import type { DocumentInfo } from "../contracts/document.ts";
import { notice } from "../contracts/notices/notice.ts";
import type { Notice } from "../contracts/opinion.ts";

/** Returns the notices that tell a reader what was not read in a document, and which figures may have been misread. */
export function unreadPages(document: DocumentInfo): Notice[] {
  const { name: file, unreadPages: pages, error, unreadParts = [], doubtfulFigures: figures = [] } = document;
  const notices = document.unreadNotices ?? unreadParts.map((text) => ({ kind: "part", text }));
  if (error) return [notice("unread_pages.file", { file, error })];
  if (pages.length === document.pages) return [notice("unread_pages.picture", { file })];
  return [
    ...(pages.length ? [notice("unread_pages.pages", { file, pages })] : []),
    ...(notices.length ? [notice("unread_pages.parts", { file, notices })] : []),
    ...(figures.length ? [notice("doubtful_figures", { file, figures })] : []),
  ];
}
