import type { FLAG_NOTICES } from "../contracts/notices/flag-notices.ts";
import { notice, type ParamsOf } from "../contracts/notices/notice.ts";
import type { Flag } from "../contracts/opinion.ts";

/** Makes a flag with its wording from `FLAG_NOTICES`. `excerpt` is the part of the text that the flag concerns. */
export function flag<Key extends keyof typeof FLAG_NOTICES>(
  key: Key,
  excerpt: string | undefined,
  ...values: ParamsOf<Key>
): Flag {
  const { kind, params, text } = notice(key, ...values);
  return { kind: kind as Flag["kind"], params, detail: text, ...(excerpt && { excerpt }) };
}
