import type { DocumentInfo } from "../contracts/document.ts";
import { notice } from "../contracts/notices/notice.ts";
import type { Notice } from "../contracts/opinion.ts";

export function unreadPages({ name: file, unreadPages: pages, error }: DocumentInfo): Notice[] {
  if (error) return [notice("unread_pages.file", { file, error })];
  return pages.length ? [notice("unread_pages.pages", { file, pages })] : [];
}
