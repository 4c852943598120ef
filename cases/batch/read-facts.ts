// Turns cells into facts. A cell that could mean two things is refused, since a given fact is never doubted afterwards.
import { findAmounts } from "../../checks/find-amounts.ts";
import { findDates } from "../../checks/find-dates.ts";
import { findNumbers, foldWidth } from "../../checks/find-numbers.ts";
import type { FactValues } from "../../contracts/facts.ts";
import { findLabelled, labelFor } from "../../contracts/labels.ts";
import type { Language } from "../../contracts/language.ts";
import type { Cell } from "../../documents/formats/read-xlsx.ts";
import { checkGivenFacts } from "../../graphs/route/check-given-facts.ts";
import { snapshotOf, type Team } from "../../team-files/team.ts";
import { Refusal } from "./refusal.ts";

type Field = Record<string, unknown>;

/** If the team has a fact of this name, it is filled in from the currency sign of a sum. */
const CURRENCY = "currency";
const MAX_FIGURE_CHARACTERS = 40;
const TRUE = ["o", "○", "〇", "✓", "예", "네", "はい"];
const FALSE = ["x", "×", "아니오", "아니요", "いいえ"];

/**
 * Returns a function that turns one row's cells into facts. That function throws `bad_request` for a cell that it
 * cannot read.
 */
export function factReader(team: Team, hasDecimalCommas: boolean, language?: Language) {
  const fields = snapshotOf(team).facts ?? {};
  return async (cells: [name: string, cell: Cell][]): Promise<FactValues> => {
    const values: FactValues = {};
    const currencies = new Set<string>();
    for (const [name, cell] of cells) {
      const text = foldWidth(cell.text);
      if (/^[-–—]?$/.test(text)) continue;
      const place = { fact: language ? labelFor({ team, language }, name) : name, text: cell.text.slice(0, 80) };
      const forms = formsOf(fields[name] ?? {});
      const isAll = (holds: (form: Field) => boolean) => forms.length > 0 && forms.every(holds);
      if (isAll(({ format }) => format === "date")) values[name] = await dayIn(text, place);
      else if (isAll(({ type }) => type === "number" || type === "integer")) {
        const [sum] = findAmounts(text);
        if (sum?.currency) currencies.add(sum.currency);
        values[name] = cell.number ?? numberIn(text, hasDecimalCommas, place);
      } else if (isAll(({ type }) => type === "boolean") && [...TRUE, ...FALSE].includes(text.toLowerCase())) {
        values[name] = TRUE.includes(text.toLowerCase());
      } else {
        const choices = forms.flatMap((form) => (Array.isArray(form.enum) ? form.enum.map(String) : []));
        values[name] = findLabelled(team, choices, text) ?? cell.text;
      }
    }
    if (Object.hasOwn(fields, CURRENCY) && currencies.size > 0) {
      if (values[CURRENCY]) currencies.add(String(values[CURRENCY]).toUpperCase());
      if (currencies.size > 1) {
        throw new Refusal("several_currencies", [...currencies]);
      }
      [values[CURRENCY]] = currencies;
    }
    return checkGivenFacts(team, values);
  };
}

/** The types that a field's JSON Schema allows, apart from null. */
const formsOf = (field: Field): Field[] =>
  Array.isArray(field.anyOf)
    ? field.anyOf.flatMap(formsOf)
    : [field.type].flat().flatMap((type) => (type === "null" ? [] : { ...field, type }));

/** How a refusal names the cell. */
type Place = { fact: string; text: string };

async function dayIn(text: string, place: Place): Promise<string> {
  const [, ...parts] = /^(\d{4})-?(\d\d)-?(\d\d)$/.exec(text) ?? [];
  if (parts.length) return parts.join("-");
  const [found, ...more] = await findDates(text, new Date().toLocaleDateString("sv-SE"));
  const rest = found && text.replace(found.text, "").replace(/\d\d?:\d\d(:\d\d)?/, "");
  if (!found || more.length || /\d/.test(rest ?? "")) throw new Refusal("not_a_day", place);
  // "26.03.04" starts with its year in Korea, and ends with it in Europe.
  if (found.yearAssumed || found.relative || !/\d{4}|[年년]/.test(text)) throw new Refusal("no_year", place);
  const [day = "", other] = found.days;
  if (other) throw new Refusal("two_days", { ...place, days: found.days });
  return day;
}

function numberIn(text: string, hasDecimalCommas: boolean, place: Place): number {
  const unsigned = text.replace(/^\((.+)\)$|^[-−△▲](.+)$/, "$1$2").replace(/^\+/, "");
  const figure = unmarked(unsigned);
  const value = wholeNumber(figure, hasDecimalCommas);
  if (value === undefined) throw new Refusal("not_a_number", place);
  // "18.000" could be eighteen thousand in any sheet. In a sheet with semicolons, "18,000" could also be eighteen.
  const unclear = hasDecimalCommas ? /^\D*[1-9]\d{0,2}[.,]\d{3}\D*$/ : /^\D*[1-9]\d{0,2}\.\d{3}\D*$/;
  if (unclear.test(figure) && !text.endsWith("%")) {
    throw new Refusal("unclear_mark", place);
  }
  const sign = /^[-−△▲(]/.test(text) ? -1 : 1;
  return sign * (text.endsWith("%") ? Number((value / 100).toPrecision(15)) : value);
}

/**
 * Returns the number or sum in a cell without checking for ambiguity. Use it only where a wrong reading does no harm.
 */
export const figureIn = ({ number, text }: Cell): number | undefined =>
  number ?? (text.length > MAX_FIGURE_CHARACTERS ? undefined : wholeNumber(unmarked(foldWidth(text)), false));

/** Excel for Korea and Japan saves ₩ and ¥ as a backslash. */
const unmarked = (text: string) =>
  text
    .trim()
    .replace(/^\\|%$/g, "")
    .trim();

/** Returns undefined unless the whole text is one number, with or without a currency. */
function wholeNumber(text: string, hasDecimalCommas: boolean): number | undefined {
  const digits = text.replace(/(?<=\d)\s(?=\d{3}\b)/g, "");
  if (/^\d*\.?\d+$/.test(digits)) return Number(digits);
  // Excel saves numbers from 1E+11 upwards in this form with most of their digits lost, so those are refused.
  if (/^\d(\.\d+)?e[+-]?\d+$/i.test(digits)) return Number(digits) < 1e11 ? Number(digits) : undefined;
  const decimalComma = hasDecimalCommas ? /^\d+,\d+$/ : /^\d+,\d\d?$/;
  if (decimalComma.test(digits)) return Number(digits.replace(",", "."));
  const [sum] = findAmounts(digits);
  if (sum?.text === digits) return sum.value;
  const [number] = findNumbers(digits);
  return number?.index === 0 && number.end === digits.length ? number.value : undefined;
}
