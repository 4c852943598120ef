import { CITATION } from "./citations.ts";

/** Each form of quotation, with its words in one of the groups. Code matches too, and has none. */
export const QUOTED = new RegExp(
  [
    "```[^`]{0,4000}```|`[^`\\n]{1,400}`",
    String.raw`(?<![A-Za-z\d])["＂](?=\S)((?:[^"＂\n]|\n(?!\n)){1,1500})["＂]`,
    '[“„]([^“”„"]{1,1500})[”“"]',
    "「((?:[^「」]|「[^「」]{1,200}」){1,1500})」",
    "『([^『』]{1,1500})』",
    "«([^«»]{1,1500})»",
    // An apostrophe stands between letters, or starts '90s and 'til.
    String.raw`(?<![\p{L}\d.,!?)*])['‘](?!\d\ds|til\b|em\b|n\b|\s)((?:[^'‘’\n]|(?<=[A-Za-z])['’](?=[A-Za-z])){1,1500})(?<!\s)['’](?![A-Za-z])`,
    String.raw`^ {0,6}> ?((?:(?!${CITATION.source})[^\n"“「]){1,1500})(?=(?:\n> ?[—–-]{0,2} ?)?(?:${CITATION.source})[^\p{L}\n]{0,4}$)`,
    // A block with no citation is a quotation if the line before says so.
    String.raw`^(?<=(?:says|states|stated|reads|\d\]):[*_]{0,2}\n\n?)> ?([^\n"“「]{1,1500})$`,
  ].join("|"),
  "gmu",
);
