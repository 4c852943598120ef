import { diffArrays } from "diff";
import { languageTag } from "../../contracts/language.ts";
import { t } from "../i18n/translate.ts";

const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });
/**
 * Diffing takes time in proportion to the square of this number. With more edits, one version is shown as replacing the
 * other.
 */
const MOST_EDITS = 1000;

// A segmenter is needed because Japanese has no spaces to split on. Markdown's bold marks are dropped as noise.
const wordsOf = (text: string) => Array.from(WORDS.segment(text.replaceAll("**", "")), ({ segment }) => segment);

interface Run {
  same: string;
  removed: string;
  added: string;
}

/** Changes that only a space keeps apart read better as one. */
function runsOf(before: string, after: string): Run[] {
  const changes = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MOST_EDITS });
  if (!changes) return [{ same: "", removed: before, added: after }];
  let run: Run = { same: "", removed: "", added: "" };
  const runs = [run];
  for (const { value, added, removed } of changes) {
    const words = value.join("");
    if (added || removed || (words === " " && (run.added || run.removed))) {
      if (!added) run.removed += words;
      if (!removed) run.added += words;
    } else {
      run = { same: words, removed: "", added: "" };
      runs.push(run);
    }
  }
  return runs;
}

export function TextDiff({ before, after }: { before: string; after: string }) {
  if (before === after) return <p className="muted">{t("The text did not change.")}</p>;
  return (
    <p className="prose verbatim diff" lang={languageTag(after)}>
      {runsOf(before, after).map(({ same, removed, added }, position) => (
        <span key={position}>
          {same}
          {removed && <del>{removed}</del>}
          {added && <ins>{added}</ins>}
        </span>
      ))}
    </p>
  );
}
