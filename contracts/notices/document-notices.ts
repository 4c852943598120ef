/** What a reader is told about files. */
export const DOCUMENT_NOTICES = {
  "unread_pages.file": ({ file, error }: { file: string; error: string }) =>
    `The team answered without ${error.startsWith(`${file}: `) ? error : `${file}. ${error}`}`,
  "unread_pages.picture": ({ file }: { file: string }) =>
    `${file} has no text that could be read, and the team cannot see pictures. Look at it yourself.`,
  "unread_pages.pages": ({ file, pages }: { file: string; pages: number[] }) =>
    `${pages.length === 1 ? `Page ${pages[0]} of ${file} has` : `Pages ${pages.join(", ")} of ${file} have`} no text that could be read. Look there yourself.`,
  "unread_pages.parts": ({ file, parts }: { file: string; parts: string[] }) =>
    `Part of ${file} was not read: ${parts.join("; ")}. Look there yourself.`,
  doubtful_figures: ({ file, figures }: { file: string; figures: string[] }) =>
    `${file} was read by OCR, which may have misread ${figures.join("; ")}. Check the original.`,
};
