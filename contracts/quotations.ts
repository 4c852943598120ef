import { CITATION } from "./citations.ts";

/**
 * Matches every form of quotation, and captures the quoted words in one of its groups. It also matches Markdown code,
 * with no capture, so that quotation marks inside code are skipped.
 */
export const QUOTED = new RegExp(
  [
    "```[^`]{0,4000}```|`[^`\\n]{1,400}`",
    String.raw`(?<![A-Za-z\d])["＂](?=\S)((?:[^"＂\n]|\n(?!\n)){1,1500})["＂]`,
    '[“„]([^“”„"]{1,1500})[”“"]',
    "「((?:[^「」]|「[^「」]{1,200}」){1,1500})」",
    "『([^『』]{1,1500})』",
    "«([^«»]{1,1500})»",
    // Single quotes must not match an apostrophe, which stands between letters or starts words such as '90s and 'til.
    String.raw`(?<![\p{L}\d.,!?)*])['‘](?!\d\ds|til\b|em\b|n\b|\s)((?:[^'‘’\n]|(?<=[A-Za-z])['’](?=[A-Za-z])){1,1500})(?<!\s)['’](?![A-Za-z])`,
    String.raw`^ {0,6}> ?((?:(?!${CITATION.source})[^\n"“「]){1,1500})(?=(?:\n> ?[—–-]{0,2} ?)?(?:${CITATION.source})[^\p{L}\n]{0,4}$)`,
    // A block quote with no citation counts as a quotation if the line before it introduces one.
    String.raw`^(?<=(?:says|states|stated|reads|\d\]):[*_]{0,2}\n\n?)> ?([^\n"“「]{1,1500})$`,
  ].join("|"),
  "gmu",
);
