/** One spelling for each width, case, accent and way of grouping digits. */
export const fold = (text: string): string =>
  text
    // Normalising sorts each run of combining marks, in quadratic time.
    .replace(/[\p{M}\p{Lm}]{30,}/gu, " ")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u00ad]|(?<=(?<!\d)\d{1,3}),(?=\d{3}(?!\d))/g, "")
    .normalize("NFC")
    .toLowerCase();
