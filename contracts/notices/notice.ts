import type { Notice } from "../opinion.ts";
import { AGENT_NOTICES } from "./agent-notices.ts";
import { CASE_NOTICES } from "./case-notices.ts";
import { DOCUMENT_NOTICES } from "./document-notices.ts";
import { FLAG_NOTICES } from "./flag-notices.ts";
import { ROUTE_NOTICES } from "./route-notices.ts";
import { SEARCH_NOTICES } from "./search-notices.ts";
import { TURN_NOTICES } from "./turn-notices.ts";

/** The words of every notice. A key is the notice's kind. Where one kind has several causes, it is `kind.cause`. */
const CATALOGUE = {
  ...TURN_NOTICES,
  ...CASE_NOTICES,
  ...ROUTE_NOTICES,
  ...DOCUMENT_NOTICES,
  ...SEARCH_NOTICES,
  ...AGENT_NOTICES,
  ...FLAG_NOTICES,
};

export type NoticeKey = keyof typeof CATALOGUE;
export type ParamsOf<Key extends NoticeKey> = Parameters<(typeof CATALOGUE)[Key]>;

/** `notice("unreviewed", { agent: "legal" })` gives that kind, those params, and their words as `text`. */
export function notice<Key extends NoticeKey>(key: Key, ...[params]: ParamsOf<Key>): Notice {
  const [kind = key, cause] = key.split(".");
  const words = CATALOGUE[key] as (params: unknown) => string;
  return { kind, params: { ...(cause && { cause }), ...params }, text: words(params) };
}
