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

/** The types that are plain text, which an encoding applies to. */
export const TEXT_TYPES: readonly FileType[] = [".md", ".markdown", ".txt", ".text", ".csv", ".tsv"];

/** The encodings that Excel and Notepad save in, for a menu. Any name in the Encoding Standard works. */
export const USUAL_ENCODINGS = { shift_jis: "Japanese", "euc-kr": "Korean", "windows-1252": "Western" } as const;

const ENDINGS = Object.keys(FILE_TYPES) as FileType[];

/** `Claim.PDF` gives `.pdf`. A name that cannot be read gives undefined. */
export const fileTypeOf = (name: string): FileType | undefined =>
  ENDINGS.find((ending) => name.toLowerCase().endsWith(ending));

/** For a file that came with no name: `text/csv; charset=utf-8` gives `.csv`. */
export function fileTypeFor(mediaType: string): FileType | undefined {
  const essence = mediaType.split(";")[0]?.trim().toLowerCase();
  return ENDINGS.find((ending) => FILE_TYPES[ending].some((known) => known === essence));
}
