const MONTH = String.raw`\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?`;
const DAY = String.raw`\b\d{1,2}(?:st|nd|rd|th)?\b`;
const YEAR = String.raw`(?:,? \d{4}\b)?`;
/** A date or a sum cannot start in the middle of a code, so the end of INV-2026-03-05 is not a date. */
const START = String.raw`(?<![a-z\d][-/.,]|[a-z\d])`;
const AMOUNT = String.raw`\d(?:[\d,.]{0,18}\d)?(?: ?(?:[천만억千万億]\d{0,4}){1,4}|k\b| (?:thousand|million|billion)\b)?`;
const CODE = "(?:usd|eur|gbp|jpy|krw)";

const DATE_OR_SUM = new RegExp(
  [
    String.raw`${MONTH} \d{4}\b`,
    `${MONTH} ${DAY}${YEAR}`,
    `${START}${DAY}(?: of)? ${MONTH}${YEAR}`,
    String.raw`${START}(?:\d{4}[-/.] ?\d{1,2}[-/.] ?\d{1,2}|\d{1,2}[-/.]\d{1,2}[-/.]\d{4}|\d{1,2}/\d{1,2}/\d{2})(?![-/]?\d)`,
    String.raw`(?<!\d)(?:(?:\d{1,4} ?[년年] ?)?\d{1,2} ?[월月](?: ?\d{1,2} ?[일日])?|\d{4} ?[년年])`,
    String.raw`(?:\p{Sc}|\b${CODE}) ?${AMOUNT}`,
    String.raw`${START}${AMOUNT} ?(?:[원엔円€]|달러|유로|ドル|ユーロ|(?:dollars?|euros?|pounds?|yen|won|${CODE})\b)`,
  ].join("|"),
  "giu",
);

/**
 * Takes the dates and sums out of a text. Their digits would match the numbers of clauses, as the 3 of "March 3" matches
 * "3. Escape of water". Every other number stays, so that an invoice or a clause can be asked for.
 */
export function splitDatesAndSums(text: string): { words: string; figures: string[] } {
  const plain = text.replace(/[\u00a0\u202f＄，-：￥￦]/g, (wide) => wide.normalize("NFKC"));
  return { words: plain.replace(DATE_OR_SUM, " "), figures: plain.match(DATE_OR_SUM) ?? [] };
}
