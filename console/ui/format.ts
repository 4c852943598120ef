import { mayBeYear } from "../../contracts/labels.ts";
import { locale, t } from "../i18n/translate.ts";

/** Turns a name into a label, so `pay_in_part` becomes "Pay in part" and `lossDate` becomes "Loss date". */
export function labelOf(name: string): string {
  const words = name.replaceAll("_", " ").replace(/(?<=[a-z]{2})[A-Z](?=[a-z])/g, (first) => ` ${first.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Replaces each stance such as `need_information` in a sentence with the label that the rest of the page shows. */
export const withStanceLabels = (text: string, stances: readonly string[]): string =>
  text.replace(/[\p{L}\p{N}_-]+/gu, (word) =>
    stances.includes(word) && word.includes("_") ? `“${labelOf(word)}”` : word,
  );

/** A formatter is slow to make, so each locale's is kept. */
function byLocale<Format>(make: (locale: string) => Format): () => Format {
  const made: Record<string, Format> = {};
  return () => (made[locale()] ??= make(locale()));
}

const NUMBER = byLocale((tag) => new Intl.NumberFormat(tag, { maximumFractionDigits: 20 }));

/** Formats any JSON value for a reader. `label` gives what the team calls a name or a value. */
export function wordsOf(value: unknown, label = (text: string) => text): string {
  if (typeof value === "boolean") return value ? t("Yes") : t("No");
  if (typeof value === "number") return mayBeYear(value) ? String(value) : NUMBER().format(value);
  if (Array.isArray(value)) return value.map((item) => wordsOf(item, label)).join(", ") || t("None");
  if (value === null || value === undefined || value === "") return t("None");
  if (typeof value !== "object") return label(String(value));
  return dotted(...Object.entries(value).map(([name, part]) => `${labelOf(label(name))}: ${wordsOf(part, label)}`));
}

export function duration({ startedAt, finishedAt }: { startedAt: string; finishedAt: string | null }): string | null {
  if (!finishedAt) return null;
  const seconds = (Date.parse(finishedAt) - Date.parse(startedAt)) / 1000;
  if (seconds < 0.1) return t("under 0.1 s");
  if (seconds < 59.95) return t("{{seconds}} s", { seconds: seconds.toFixed(1) });
  const whole = Math.round(seconds);
  return t("{{minutes}} min {{seconds}} s", { minutes: Math.floor(whole / 60), seconds: whole % 60 });
}

const MOMENT = byLocale((tag) => new Intl.DateTimeFormat(tag, { dateStyle: "medium", timeStyle: "short" }));
const TIME = byLocale((tag) => new Intl.DateTimeFormat(tag, { timeStyle: "short" }));
const DAY = byLocale((tag) => new Intl.DateTimeFormat(tag, { dateStyle: "medium" }));

const MONTH = byLocale((tag) => new Intl.DateTimeFormat(tag, { year: "numeric", month: "short", timeZone: "UTC" }));
const PERCENT = byLocale((tag) => new Intl.NumberFormat(tag, { style: "percent", maximumFractionDigits: 1 }));

/** Formats a month such as 2026-03. */
export const monthName = (month: string) => MONTH().format(new Date(month));

export const percent = (share: number | null) => (share === null ? "–" : PERCENT().format(share));

/** An estimate, in whole minutes, or in hours once it is long. */
export function roughTime(milliseconds: number): string {
  const minutes = Math.ceil(milliseconds / 60_000);
  const [amount, unit] = minutes < 90 ? [minutes, "minute"] : [minutes / 60, "hour"];
  return amount.toLocaleString(locale(), { style: "unit", unit, unitDisplay: "long", maximumFractionDigits: 1 });
}

export const moment = (at: string) => MOMENT().format(new Date(at));

/** The time for today, and otherwise the day. */
export function briefMoment(at: string): string {
  const date = new Date(at);
  return (date.toDateString() === new Date().toDateString() ? TIME : DAY)().format(date);
}

export const dotted = (...parts: (string | null | false | undefined)[]) => parts.filter(Boolean).join(" · ");

/** A list is edited as text, with one item on each line. */
export const linesOf = (items: string[] = []) => items.map((item) => item.replaceAll("\n", " ")).join("\n");

/** Returns undefined for a list that was not edited, so that it is not sent. */
export const itemsOf = (lines: string | undefined) => lines?.split("\n").flatMap((line) => line.trim() || []);
