const SENTENCE_END = /(?<=[.!?]\s|[\n。！？])/;
/** Punctuation, and the ways of saying "and" and "but". */
const CLAUSE_BREAK =
  /[.,;:!?](?!\d)|[\n。、，；：！？]|\b(?:and|also|then|plus|but)\b|(?<=[\p{sc=Han}\p{sc=Kana}ー])と|그리고|ので|けど|(?<=[없보기가타쓰입]고) (?![싶있])|(?<=\s)[+&](?=\s)|(?<=\S)(?:와|과|랑|하고|는데|지만) /iu;
/** Matches a sentence that looks like a plain statement. It may start with a tag, such as "[Ticket 12]". */
const STATEMENT =
  /^(?:[([].{0,40}?[)\]] ?)?(?:i|we|my|our|it|there|the|a|an|two|three|four)\b|(?:[でま]す|ません|요|니다)[。.]?$/i;
const WISH =
  /[?？]|\b(?:need|want|like|love|looking|wonder\w*|please)\b|たい|ほしい|お願い|세요|부탁|궁금|싶|까요|나요/i;
const DECLINED =
  /\b(?:no need|(?:need|want) nothing|do(?: not|n['’]t) (?:need|want)|not needed|(?<!that |which )(?:already|are|is) (?:decided|sorted|settled|booked))\b|不要|[い要]りません|[い要]らない|(?:決まって|決めて(?=[あい]))(?![いあ]?(?:な|り?ません))|필요 ?없|(?<![못안] ?)정(?:했|해[졌놨])/i;

export const splitClauses = (text: string): string[] => text.split(CLAUSE_BREAK);

/**
 * Splits a request into clauses, and drops those that decline something. A clause is background if its sentence only
 * states a fact.
 */
export function clausesOf(request: string): { text: string; isBackground: boolean }[] {
  const sentences = new Set(request.split(SENTENCE_END).map((sentence) => sentence.trim()));
  return [...sentences].flatMap((sentence) => {
    const isBackground = STATEMENT.test(sentence) && !WISH.test(sentence);
    return splitClauses(sentence).flatMap((text) => (DECLINED.test(text) ? [] : [{ text, isBackground }]));
  });
}
