/**
 * Normalises a text for comparison. Texts that differ only in width, case, accents or thousands separators become
 * equal.
 */
export const fold = (text: string): string =>
  text
    // Very long runs of combining marks are removed first, because `normalize` sorts them in quadratic time.
    .replace(/[\p{M}\p{Lm}]{30,}/gu, " ")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u00ad]|(?<=(?<!\d)\d{1,3}),(?=\d{3}(?!\d))/g, "")
    .normalize("NFC")
    .toLowerCase();
