import type { Document, Passage } from "../../contracts/document.ts";

/** Outermost first. A source reads `policy.pdf, page 12, V. Exclusions › C. Earth movement`. */
export function headingsOf({ name }: Pick<Document, "name">, { source }: Passage): string[] {
  const place = source.slice(`${name}, `.length).replace(/(?:^|, )(?:page \d+|rows? [\d–]+)(?:, |$)/, "");
  return place.split(" › ").filter(Boolean);
}

/** "Exclusions" for "V. Exclusions". */
export const withoutNumber = (heading: string) => heading.replace(/^\(?\w{1,4}(?:\.\d+)*[.)] +|^\d+(?:\.\d+)* +/, "");
