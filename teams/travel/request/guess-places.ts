import { around, fold } from "./fold.ts";
import { placeCalled, type Span } from "./gazetteer.ts";
import { english } from "./names/english-names.ts";
import { japanese } from "./names/japanese-names.ts";
import { korean } from "./names/korean-names.ts";
import { type Cue, LISTED } from "./names/name-rules.ts";

/** `sure` where the wording leaves little doubt that this is a name. */
type Guess = Span & { sure: boolean };

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
let worldNames: Set<string> | undefined;

/** The runtime knows every country in all three languages, and a city for each time zone in English. */
function isWorldName(name: string): boolean {
  worldNames ??= new Set(
    [
      ...Intl.supportedValuesOf("timeZone").map((zone) => zone.replace(/.*\//, "").replaceAll("_", " ")),
      ...["en", "ja", "ko"].flatMap((language) => {
        const regions = new Intl.DisplayNames(language, { type: "region", fallback: "none" });
        return LETTERS.flatMap((first) => LETTERS.flatMap((second) => regions.of(first + second) ?? []));
      }),
    ].map((known) => fold(known).toLowerCase()),
  );
  return worldNames.has(name.toLowerCase());
}

/**
 * Names that are on no list. A word outside the vocabulary of a day out is taken for one, unless the grammar around it
 * says otherwise. It is sure where both its spelling and its position are a place's: "in Ljubljana", "군산 반나절".
 */
export function guessPlaces(folded: string, listed: Span[]): Guess[] {
  const characters = folded.split("");
  for (const { start, end } of listed) characters.fill(LISTED, start, end);
  const text = characters.join("");
  return [english, japanese, korean].flatMap((rules) =>
    [...rules.strangers(text)].flatMap(({ name, start }) => {
      const end = start + name.length;
      const { before, after } = around(text, start, end);
      const fits = ([ahead, behind]: Cue) => ahead.test(before) || behind.test(after);
      const place = placeCalled(name);
      // A long word that is one slip from a station is meant as a place, wherever it stands.
      const { resembles } = place;
      const isMisspelt = resembles && !resembles.sight && resembles.names.en.length > 6 && /\w{6}|[^\w ]{4}/.test(name);
      const [inSlot, isName] = [fits(rules.slot), rules.looksLikeName(name, before) || isWorldName(name)];
      const isOther = fits(rules.otherSlot);
      const sure = isMisspelt || fits(rules.sureSlot) || (inSlot && isName && !isOther);
      const maybe = !isOther && (inSlot || isName || rules.couldBeName(name, after, before));
      return sure || maybe ? [{ place, start, end, sure }] : [];
    }),
  );
}
