import type { DocumentInfo } from "../contracts/document.ts";
import type { Attention } from "../contracts/opinion.ts";

export function unreadPages({ name, unreadPages: pages, error }: DocumentInfo): Attention[] {
  if (error) return [{ kind: "unread_pages", text: `The team answered without ${name}. ${error}` }];
  if (pages.length === 0) return [];
  const which = pages.length === 1 ? `Page ${pages[0]} of ${name} has` : `Pages ${pages.join(", ")} of ${name} have`;
  return [{ kind: "unread_pages", text: `${which} no text that could be read, as in a scan. Look there yourself.` }];
}
