/** Each ending of a file's name that can be read, with its media types. The first of them is the one to send. */
export const FILE_TYPES = {
  ".md": ["text/markdown", "text/x-markdown"],
  ".markdown": ["text/markdown"],
  ".txt": ["text/plain"],
  ".text": ["text/plain"],
  ".pdf": ["application/pdf"],
  ".docx": ["application/vnd.openxmlformats-officedocument.wordprocessingml.document"],
  ".html": ["text/html"],
  ".htm": ["text/html"],
  ".csv": ["text/csv"],
  ".tsv": ["text/tab-separated-values"],
  ".xlsx": ["application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"],
  ".jpg": ["image/jpeg"],
  ".jpeg": ["image/jpeg"],
  ".png": ["image/png"],
  ".eml": ["message/rfc822"],
  ".msg": ["application/vnd.ms-outlook"],
  ".hwpx": ["application/hwp+zip", "application/vnd.hancom.hwpx", "application/haansofthwpx"],
  ".hwp": ["application/x-hwp", "application/vnd.hancom.hwp", "application/haansofthwp"],
} as const satisfies Record<string, readonly [string, ...string[]]>;

export type FileType = keyof typeof FILE_TYPES;

const ENDINGS = Object.keys(FILE_TYPES) as FileType[];

/** `Claim.PDF` gives `.pdf`. A name that cannot be read gives undefined. */
export const fileTypeOf = (name: string): FileType | undefined =>
  ENDINGS.find((ending) => name.toLowerCase().endsWith(ending));

/** For a file that came with no name: `text/csv; charset=utf-8` gives `.csv`. */
export function fileTypeFor(mediaType: string): FileType | undefined {
  const essence = mediaType.split(";")[0]?.trim().toLowerCase();
  return ENDINGS.find((ending) => FILE_TYPES[ending].some((known) => known === essence));
}
