/**
 * The file name endings that Plenum can read, each with its media types. Plenum sends a file with the first of its
 * types.
 */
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

/** The types that are plain text, so that an encoding can apply to them. */
export const TEXT_TYPES: readonly FileType[] = [".md", ".markdown", ".txt", ".text", ".csv", ".tsv"];

/** The encodings that Excel and Notepad usually save in. Any other name in the Encoding Standard works too. */
export const USUAL_ENCODINGS = { shift_jis: "Japanese", "euc-kr": "Korean", "windows-1252": "Western" } as const;

const ENDINGS = Object.keys(FILE_TYPES) as FileType[];

/** Returns `.pdf` for `Claim.PDF`, and undefined for a type that Plenum cannot read. */
export const fileTypeOf = (name: string): FileType | undefined =>
  ENDINGS.find((ending) => name.toLowerCase().endsWith(ending));

/** Finds the type of a file that came with no name. For example, `text/csv; charset=utf-8` gives `.csv`. */
export function fileTypeFor(mediaType: string): FileType | undefined {
  const essence = mediaType.split(";")[0]?.trim().toLowerCase();
  return ENDINGS.find((ending) => FILE_TYPES[ending].some((known) => known === essence));
}

/** Matches the files that operating systems and editors leave in a folder, and that nobody means to attach. */
export const LITTER = /^(\.|~\$|#.*#$|(thumbs\.db|ehthumbs\.db|desktop\.ini|__macosx|icon\r)$)|(~|\.(tmp|bak|swp))$/i;
