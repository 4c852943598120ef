/** What a reader is told about files. */
export const DOCUMENT_NOTICES = {
  "unread_pages.file": ({ file, error }: { file: string; error: string }) =>
    `The team answered without ${file}. ${error}`,
  "unread_pages.pages": ({ file, pages }: { file: string; pages: number[] }) =>
    `${pages.length === 1 ? `Page ${pages[0]} of ${file} has` : `Pages ${pages.join(", ")} of ${file} have`} no text that could be read, as in a scan. Look there yourself.`,
};
