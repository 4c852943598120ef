import type { Flag } from "./opinion.ts";

const INVENTIONS: Flag["kind"][] = ["unknown_citation", "quote_not_found", "unsupported_amount", "unsupported_number"];

/** Whether a flag says that the text holds something that is in none of its sources. */
export const isInvention = ({ kind }: Pick<Flag, "kind">): boolean => INVENTIONS.includes(kind);
