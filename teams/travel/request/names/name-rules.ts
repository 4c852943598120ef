/** What stands before a word, or after it. Either is enough. */
export type Cue = [before: RegExp, after: RegExp];

/** How one language shows that a word outside its vocabulary is a place's name. */
export interface NameRules {
  /** The words that are not in the vocabulary, in a text whose listed places are blanked with `LISTED`. */
  strangers(text: string): Iterable<{ name: string; start: number }>;
  /** Whether it is spelt as names are. */
  looksLikeName(name: string, before: string): boolean;
  /** Where hardly anything but a place can stand. */
  sureSlot: Cue;
  /** Where a place often stands. */
  slot: Cue;
  /** Where the name is a person's, a line's or a thing's. */
  otherSlot: Cue;
  /** With no other sign, whether the grammar around it allows a name. */
  couldBeName(name: string, after: string, before: string): boolean;
}

export const LISTED = "§";
export const NEVER = /(?!)/;

export const setOf = (words: string) => new Set(words.trim().split(/\s+/));
