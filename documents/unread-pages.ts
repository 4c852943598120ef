import type { DocumentInfo } from "../contracts/document.ts";
import { notice } from "../contracts/notices/notice.ts";
import type { Notice } from "../contracts/opinion.ts";

/** What the reader is to know of a document: what was not read, and which figures may have been misread. */
export function unreadPages(document: DocumentInfo): Notice[] {
  const { name: file, unreadPages: pages, error, unreadParts: parts = [], doubtfulFigures: figures = [] } = document;
  if (error) return [notice("unread_pages.file", { file, error })];
  if (pages.length === document.pages) return [notice("unread_pages.picture", { file })];
  return [
    ...(pages.length ? [notice("unread_pages.pages", { file, pages })] : []),
    ...(parts.length ? [notice("unread_pages.parts", { file, parts })] : []),
    ...(figures.length ? [notice("doubtful_figures", { file, figures })] : []),
  ];
}
