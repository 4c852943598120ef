import type { Sight } from "../data/sights.ts";
import { around, isRejected } from "./fold.ts";
import { findListedPlaces } from "./gazetteer.ts";

/** Whether a sight is of a kind that the request asks for. */
export type Interest = (sight: Sight) => boolean;

/** The words for each kind of sight, and what its English names have in them. */
const KINDS: [RegExp, RegExp][] = [
  [/\b(?:art|galler(?:y|ies))(?: museums?)?\b|美術館|アート|미술관/gi, /\bArt|teamLab|Hokusai/],
  [/(?<!art )\bmuseums?\b|博物館|박물관/gi, /Museum|Miraikan|Art Center/],
  [/\bgardens?\b|庭園|정원/gi, /Gardens?$|Gyoen|Rikugien|Korakuen/],
  [/\bparks?\b|公園|공원/gi, /(?<!Toy|Aqua|Life) Park$/],
  [/\baquariums?\b|水族館|수족관|아쿠아리움/gi, /Aqua|Sea Life/],
  [/\b(?:zoos?|animals|pandas?)\b|動物園|パンダ|동물원|판다/gi, /Zoo/],
  [/\b(?:temples?|shrines?)\b|神社|お寺|寺社|신사|사찰/gi, /Shrine|-ji|Myojin|Hachimangu/],
  [/\bmarkets?\b|市場|시장/gi, /Market|Ameyoko/],
  [/\b(?:views?|skyline|observation deck)\b|展望|夜景|전망|야경/gi, /Sky|Tower|Observatory/],
  [/\b(?:anime|manga)\b|アニメ|애니/gi, /Electric Town|Kaikan|Pokemon|Character|Ghibli/],
];
/** Not the indoor alternative, which every plan has. */
const INDOORS = /\bindoors?\b(?! (?:altern|option|backup|switch))|(?:屋内|室内)(?!の?代)|실내(?! ?대[안체])/gi;
const UNWANTED = {
  before: /\b(?:no|hates?|avoid|tired of|enough|\w+n't (?:like|want)|not into)(?: more| any)? $/i,
  after: /^(?:[はが](?:苦手|嫌|もう|いら|興味)|[은는이가]? ?(?:싫|별로|관심 ?없))/,
};

/** The kinds of sight that a folded request asks for. The "Park" of "Ueno Park" asks for none. */
export function readInterest(text: string): Interest | undefined {
  const inName = new Uint8Array(text.length);
  for (const { start, end } of findListedPlaces(text)) inName.fill(1, start, end);
  const isWanted = ({ 0: word, index }: RegExpExecArray) => {
    const words = around(text, index, index + word.length);
    const isUnwanted = isRejected(words) || UNWANTED.before.test(words.before) || UNWANTED.after.test(words.after);
    return !inName[index] && !isUnwanted;
  };
  const kinds = KINDS.filter(([words]) => [...text.matchAll(words)].some(isWanted));
  if (kinds.length > 0) return ({ names }) => kinds.some(([, name]) => name.test(names.en));
  return [...text.matchAll(INDOORS)].some(isWanted) ? ({ indoor }) => indoor : undefined;
}
