// Finds what people call a team and its parts. This is kept apart from the schemas, so that the console can import it
// without bundling zod.
import { LANGUAGES, type Language, phrase } from "./language.ts";
import type { Label } from "./team.ts";

interface Titled {
  name: string;
  title?: Label;
}

/** A team, and the language in which to name its parts. A `Turn` fits this type. */
export interface Audience {
  language?: Language;
  team: {
    labels?: Record<string, Label>;
    specialists?: readonly Titled[];
    measured?: { cases: Label };
    facts?: Record<string, { title?: unknown }>;
  };
}

/** Translations of the stances, the verdicts and the one tool that any team may have. */
const COMMON_LABELS: Record<string, Label> = {
  approve: { ja: "承認", ko: "승인" },
  reject: { ja: "却下", ko: "반려" },
  need_information: { ja: "追加確認", ko: "추가 확인" },
  search_documents: { ja: "資料の検索", ko: "자료 검색" },
};

/** Objections that code raises in a review appear under this name. */
const CHECKS: Titled = { name: "checks", title: { en: "checks", ja: "自動チェック", ko: "자동 검증" } };

export const textIn = (label: Label | undefined, language: Language = "en"): string | undefined =>
  typeof label === "string" ? label : (label?.[language] ?? label?.en);

const textsOf = (label: Label | undefined): string[] =>
  typeof label === "string" ? [label] : LANGUAGES.flatMap((language) => label?.[language] ?? []);

const lookUp = <Value>(all: Record<string, Value> | undefined, name: string) =>
  all && Object.hasOwn(all, name) ? all[name] : undefined;

/**
 * Returns the title of a team or a specialist. A title in another language is preferred to the name, which code may
 * have made up.
 */
export const titleOf = ({ name, title }: Titled, language?: Language): string =>
  textIn(title, language) ?? textsOf(title)[0] ?? name;

/** Formats an entry in a list of valid names, such as `legal` or `role-3fa2c1 (법무)`. */
export const nameAndTitle = (titled: Titled): string =>
  titleOf(titled) === titled.name ? titled.name : `${titled.name} (${titleOf(titled)})`;

export const descriptionOf = (
  { description, descriptions }: { description: string; descriptions?: Partial<Record<Language, string>> },
  language: Language = "en",
): string => descriptions?.[language] ?? description;

export const roleTitle = ({ team, language }: Audience, name: string): string =>
  titleOf([...(team.specialists ?? []), CHECKS].find((role) => role.name === name) ?? { name }, language);

/**
 * Returns the label of a stance, a fact, a fact's value, a field of an output or a tool. If it has none, returns its
 * name.
 */
export function labelFor(audience: Audience, name: string): string {
  const title = lookUp(audience.team.facts, name)?.title;
  return givenLabel(audience, name) ?? (typeof title === "string" ? title : name);
}

const givenLabel = ({ team, language }: Audience, name: string) =>
  textIn(lookUp(team.labels, name), language) ?? textIn(lookUp(COMMON_LABELS, name), language);

const YES = phrase({ en: "yes", ja: "はい", ko: "예" });
const NO = phrase({ en: "no", ja: "いいえ", ko: "아니요" });

/** A number that may be a year is shown without a thousands separator. */
export const mayBeYear = (value: number) => value >= 1900 && value <= 2100;

/** Formats the value of a fact or an output for a reader. */
export function showValue(audience: Audience, value: unknown): string {
  if (typeof value === "string") return givenLabel(audience, value) ?? value;
  if (typeof value === "boolean") return (value ? YES : NO)(audience.language);
  if (typeof value === "number" && !mayBeYear(value))
    return value.toLocaleString("en-US", { maximumFractionDigits: 20 });
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return value.map((item) => showValue(audience, item)).join(", ") || "[]";
  const fields = Object.entries(value).map(
    ([name, item]) => `${labelFor(audience, name)}: ${showValue(audience, item)}`,
  );
  return `(${fields.join(", ")})`;
}

const isAmong = (given: string, texts: string[]) => {
  const folded = (text: string) => text.normalize("NFKC").trim().toLowerCase();
  return texts.some((text) => folded(text) === folded(given));
};

/**
 * Finds a team or a specialist by its name, or by its title in any language. Returns undefined unless exactly one fits.
 */
export function findTitled<Each extends Titled>(all: readonly Each[], given: string): Each | undefined {
  const titled = all.filter(({ title }) => isAmong(given, textsOf(title)));
  return all.find(({ name }) => name === given) ?? (titled.length === 1 ? titled[0] : undefined);
}

/** Finds the one of `names` that a person means, whether they gave the name itself or its label in any language. */
export function findLabelled(team: Audience["team"], names: string[], given: string): string | undefined {
  const titleFor = (name: string) =>
    Object.fromEntries(LANGUAGES.map((language) => [language, labelFor({ team, language }, name)]));
  return findTitled(
    names.map((name) => ({ name, title: titleFor(name) })),
    given,
  )?.name;
}
