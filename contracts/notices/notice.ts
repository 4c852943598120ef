import type { Failure } from "../errors.ts";
import { type Audience, labelFor, roleTitle, textIn } from "../labels.ts";
import type { Phrase } from "../language.ts";
import type { Flag, Notice } from "../opinion.ts";
import { ACTION_NOTICES } from "./action-notices.ts";
import { AGENT_NOTICES } from "./agent-notices.ts";
import { DOCUMENT_NOTICES } from "./document-notices.ts";
import { DOUBT_NOTICES } from "./doubt-notices.ts";
import { FAILURE_NOTICES } from "./failure-notices.ts";
import { FLAG_NOTICES } from "./flag-notices.ts";
import { PART_NOTICES } from "./part-notices.ts";
import { REVIEW_NOTICES } from "./review-notices.ts";
import { ROUTE_NOTICES } from "./route-notices.ts";
import { TURN_NOTICES } from "./turn-notices.ts";

/** The sentences of every notice. A key is the notice's kind, or `kind.cause` if that kind has several causes. */
export const CATALOGUE = {
  ...TURN_NOTICES,
  ...FAILURE_NOTICES,
  ...REVIEW_NOTICES,
  ...DOUBT_NOTICES,
  ...ACTION_NOTICES,
  ...ROUTE_NOTICES,
  ...DOCUMENT_NOTICES,
  ...PART_NOTICES,
  ...AGENT_NOTICES,
  ...FLAG_NOTICES,
};

export type NoticeKey = keyof typeof CATALOGUE;
export type ParamsOf<Key extends NoticeKey> = Parameters<(typeof CATALOGUE)[Key]>[1] extends object
  ? [Parameters<(typeof CATALOGUE)[Key]>[1]]
  : [];

/**
 * Makes a notice, as in `notice("unreviewed", { agent: "legal" })`. Its `text` is in English, since a model may be
 * shown it. `noticeText` puts it into the reader's language.
 */
export function notice<Key extends NoticeKey>(key: Key, ...[params]: ParamsOf<Key>): Notice {
  const [kind = key, cause] = key.split(".");
  const words = CATALOGUE[key] as Phrase<unknown>;
  return { kind, params: { ...(cause && { cause }), ...params }, text: words("en", params) };
}

/**
 * Returns a notice's sentence in the audience's language. It returns the stored `text` if the notice has no params, or
 * if another version of Plenum stored it in a form that the catalogue does not know.
 */
export function noticeText({ kind, params, text }: Notice, audience: Audience): string {
  if (!params) return text;
  const { cause, flag } = params;
  // A notice about a flag has that flag's kind, so its key is made from its cause, which says whose text was flagged.
  const isOfFlag = "detail" in params;
  const key = [isOfFlag ? "flag" : kind, cause].filter(Boolean).join(".");
  if (!Object.hasOwn(CATALOGUE, key)) return text;
  try {
    const shown = Object.entries(params).map(([name, value]) => [
      name,
      name === "detail"
        ? noticeText({ kind, params: flag as Notice["params"], text: String(value) }, audience)
        : showParam(name, value, audience),
    ]);
    return (CATALOGUE[key as NoticeKey] as Phrase<unknown>)(audience.language, Object.fromEntries(shown));
  } catch {
    return text;
  }
}

export const flagText = ({ kind, params, detail }: Flag, audience: Audience): string =>
  noticeText({ kind, params, text: detail }, audience);

/** Says why a turn ended early. In English this is the failure's own message. */
export const failureText = ({ code, message }: Failure, audience: Audience): string =>
  noticeText(notice("failure.turn", { code, error: message }), audience);

/**
 * Replaces the names that code uses with the titles and labels that people see. The param's name says what it holds.
 */
function showParam(name: string, value: unknown, audience: Audience): unknown {
  switch (name) {
    case "agent":
    case "from":
    case "to":
      return roleTitle(audience, value as string);
    case "stance":
    case "name":
    case "tool":
      return labelFor(audience, value as string);
    case "names":
      return (value as string[]).map((one) => labelFor(audience, one));
    case "stances":
      return Object.fromEntries(
        Object.entries(value as Record<string, string>).map(([agent, stance], _, all) => {
          const title = roleTitle(audience, agent);
          const isShared = all.some(([other]) => other !== agent && roleTitle(audience, other) === title);
          return [isShared ? `${title} (${agent})` : title, labelFor(audience, stance)];
        }),
      );
    case "flags":
      return (value as Flag[]).map((flag) => ({ ...flag, detail: flagText(flag, audience) }));
    case "notices":
      return (value as Notice[]).map((one) => ({ ...one, text: noticeText(one, audience) }));
    case "sample":
      return textIn(audience.team.measured?.cases, audience.language) ?? value;
    default:
      return value;
  }
}
