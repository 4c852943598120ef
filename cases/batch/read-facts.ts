// Turns cells into facts. A cell that could mean two things is refused, since a given fact is never doubted afterwards.
import { findAmounts } from "../../checks/find-amounts.ts";
import { findDates } from "../../checks/find-dates.ts";
import { findNumbers, foldWidth } from "../../checks/find-numbers.ts";
import { PlenumError } from "../../contracts/errors.ts";
import type { FactValues } from "../../contracts/facts.ts";
import { findLabelled } from "../../contracts/labels.ts";
import type { Cell } from "../../documents/formats/read-xlsx.ts";
import { checkGivenFacts } from "../../graphs/route/check-given-facts.ts";
import { snapshotOf, type Team } from "../../team-files/team.ts";

type Field = Record<string, unknown>;

/** The fact that a sum's own sign fills in, where the team has it. */
const CURRENCY = "currency";
const TRUE = ["o", "○", "〇", "✓", "예", "네", "はい"];
const FALSE = ["x", "×", "아니오", "아니요", "いいえ"];

/** Gives the function that reads one row's cells, by the names of their facts. It throws `bad_request`. */
export function factReader(team: Team, { hasDecimalCommas }: { hasDecimalCommas: boolean }) {
  const fields = snapshotOf(team).facts ?? {};
  return async (cells: [name: string, cell: Cell][]): Promise<FactValues> => {
    const values: FactValues = {};
    const currencies = new Set<string>();
    for (const [name, cell] of cells) {
      const text = foldWidth(cell.text);
      if (/^[-–—]?$/.test(text)) continue;
      const refuse = (problem: string) =>
        new PlenumError("bad_request", `The fact ${name} is ${JSON.stringify(cell.text.slice(0, 80))}, ${problem}.`);
      const forms = formsOf(fields[name] ?? {});
      const isAll = (holds: (form: Field) => boolean) => forms.length > 0 && forms.every(holds);
      if (isAll(({ format }) => format === "date")) values[name] = await dayIn(text, refuse);
      else if (isAll(({ type }) => type === "number" || type === "integer")) {
        const [sum] = findAmounts(text);
        if (sum?.currency) currencies.add(sum.currency);
        values[name] = cell.number ?? numberIn(text, hasDecimalCommas, refuse);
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
        throw new PlenumError(
          "bad_request",
          `The row names several currencies: ${[...currencies].join(", ")}. Use one.`,
        );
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

type Refuse = (problem: string) => PlenumError;

async function dayIn(text: string, refuse: Refuse): Promise<string> {
  const [, ...parts] = /^(\d{4})-?(\d\d)-?(\d\d)$/.exec(text) ?? [];
  if (parts.length) return parts.join("-");
  const [found, ...more] = await findDates(text, new Date().toLocaleDateString("sv-SE"));
  const rest = found && text.replace(found.text, "").replace(/\d\d?:\d\d(:\d\d)?/, "");
  const remedy = "Write it as 2026-03-15, or save the sheet as .xlsx";
  if (!found || more.length || /\d/.test(rest ?? "")) throw refuse(`which is not one day. ${remedy}`);
  // "26.03.04" starts with its year in Korea, and ends with it in Europe.
  if (found.yearAssumed || found.relative || !/\d{4}|[年년]/.test(text))
    throw refuse(`which lacks a whole year. ${remedy}`);
  const [day = "", other] = found.days;
  if (other) throw refuse(`which may be ${day} or ${other}. ${remedy}`);
  return day;
}

function numberIn(text: string, hasDecimalCommas: boolean, refuse: Refuse): number {
  const unsigned = text.replace(/^\((.+)\)$|^[-−△▲](.+)$/, "$1$2").replace(/^\+/, "");
  // Excel for Korea and Japan saves ₩ and ¥ as a backslash.
  const figure = unsigned.replace(/^\\|%$/g, "").trim();
  const value = wholeNumber(figure, hasDecimalCommas);
  if (value === undefined) throw refuse("which is not one number or sum. Write it as 1200.50, with no unit");
  if (hasDecimalCommas && /^\D*[1-9]\d{0,2}[.,]\d{3}\D*$/.test(figure)) {
    throw refuse("in which the mark may part thousands or decimals. Leave it out, or save the sheet as .xlsx");
  }
  const sign = /^[-−△▲(]/.test(text) ? -1 : 1;
  return sign * (text.endsWith("%") ? Number((value / 100).toPrecision(15)) : value);
}

/** Undefined unless the whole text is one number, with or without a currency. */
function wholeNumber(text: string, hasDecimalCommas: boolean): number | undefined {
  const digits = text.replace(/(?<=\d)\s(?=\d{3}\b)/g, "");
  if (/^\d*\.?\d+$/.test(digits)) return Number(digits);
  const decimalComma = hasDecimalCommas ? /^\d+,\d+$/ : /^\d+,\d\d?$/;
  if (decimalComma.test(digits)) return Number(digits.replace(",", "."));
  const [sum] = findAmounts(digits);
  if (sum?.text === digits) return sum.value;
  const [number] = findNumbers(digits);
  return number?.index === 0 && number.end === digits.length ? number.value : undefined;
}
