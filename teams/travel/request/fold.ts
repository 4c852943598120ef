/** One spelling for the readers: half-width digits, no accents, straight apostrophes, single spaces. Case is kept. */
export const fold = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .replace(/[‘’]/g, "'")
    .replace(/[‐‑–]/g, "-")
    .replace(/\s+/g, (gap) => (gap.includes("\n") ? "\n" : " "));

const REACH = 48;

/** The words on either side of a span. They are short, so that a pattern tried at every span stays linear. */
export const around = (text: string, start: number, end: number) => ({
  before: text.slice(Math.max(0, start - REACH), start),
  after: text.slice(end, end + REACH),
});

/** Whether the words around a span take it back: "not X", "Xではなく", "X 말고". */
export const isRejected = ({ before, after }: ReturnType<typeof around>) =>
  /\b(?:instead of|rather than|not|skip|except|forget)(?: (?:to|in|from|the))* $/i.test(before) ||
  /^(?:駅|역)? ?(?:(?:から)?(?:ではなく|じゃなく)|の代わり|はやめ|をやめ|以外|말고|대신|[이가] 아니라|[은는]? ?빼고)/.test(
    after,
  );
