/**
 * Returns what `text.matchAll(pattern)` would, for a global pattern that never matches empty text. `matchAll` works on a
 * copy of the pattern, and V8 compiles that copy again after each full garbage collection. For the large patterns of
 * numbers and dates, that takes far longer than the search does.
 */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}
