import { findAmounts, fold, type ReadingContext, type Statement, tablesOf } from "plenum-agents";
import type { Asked } from "./facts.ts";

/** A claimed sum, and the words that it stands in. `value` is missing where code could not read it. */
interface Sum {
  quote: string;
  kind: string;
  value?: number;
  currency?: string | null;
}

/** The model is shown no more of a file than this. */
const MAX_PASSAGES = 200;

/** 1200, 1,200 or 1,200.50. Any other way to write a number, such as 1.200, could mean two things. */
const PLAIN_NUMBER = /^(?:\d+|\d{1,3}(?:,\d{3})+)(?:\.\d{1,2})?$/;

/** A refund or a credit, as spreadsheets write it: -$45, ($45) or ▲45. It must not be added to the claim. */
const NEGATIVE = /^\s*(?:[-−▲△]\S|\(.*\)\s*$)/;

/** The facts `items` and `currency`: the sums that the model pointed to, and every row of a table whose columns it named. */
export async function itemsIn(
  statements: Statement<Asked>[],
  { request, attachments, known }: ReadingContext,
): Promise<Statement[]> {
  const tables = (await Promise.all(attachments.map(tablesOf))).flat();
  const listed = tables.flatMap((table) => rowsOf(table, statements));
  // A small model repeats a table's rows although it is told not to. A row has no currency, or else the same kind.
  const isListed = ({ value, kind, quote, currency }: Sum) =>
    listed.some((row) =>
      value ? row.value === value && (!currency || fold(row.kind) === fold(kind)) : quote.includes(String(row.value)),
    );
  const quoted = statements.flatMap(({ quote, claimedSums }): Sum[] => {
    // Words with no figure, such as "the repairs", state no sum.
    if (claimedSums === undefined || (!/\p{N}/u.test(quote) && findAmounts(quote).length === 0)) return [];
    return [{ quote, kind: claimedSums?.[0]?.for ?? "", ...(claimedSums && sumIn(quote)) }];
  });
  const texts = [
    request,
    ...attachments.flatMap(({ passages }) => passages.slice(0, MAX_PASSAGES).map(({ text }) => text)),
  ];
  const pointedTo = [
    ...listed,
    ...statedOnce(
      quoted.filter((sum) => !isListed(sum)),
      texts,
    ),
  ];
  // A case's own policy brings sums of its own. In any other request, a sum that the model passed over is not ignored.
  const hasOwnPolicy = known.ownPolicy || statements.some(({ policyCovers }) => policyCovers);
  const inRequest = hasOwnPolicy ? [] : findAmounts(request);
  const total = pointedTo.reduce((sum, { value = 0 }) => sum + value, 0);
  const passedOver = inRequest.filter(({ value }) => value !== total && pointedTo.every((sum) => sum.value !== value));
  const isOnlySum = inRequest.length === 1 && pointedTo.length === 0 && !known.items;
  const others = passedOver.map(({ text }) => ({ quote: text, kind: "the loss", ...(isOnlySum && sumIn(text)) }));
  const sums = [...withoutTotals(pointedTo), ...others];
  const currencies = new Set(sums.flatMap(({ currency }) => currency ?? []));
  return sums.flatMap(({ quote, kind, value, currency }): Statement[] => {
    if (!value || currencies.size > 1) return [{ quote, items: null }];
    return [{ quote, items: [{ kind: kind.slice(0, 80), amount: value }] }, ...(currency ? [{ quote, currency }] : [])];
  });
}

/** In "$23,000 for the furnace and walls" the model may give the one sum to each. It counts as often as the case states it. */
function statedOnce(sums: Sum[], texts: string[]): Sum[] {
  const kept: Sum[] = [];
  for (const sum of sums) {
    const same = kept.filter(({ value }) => value !== undefined && value === sum.value);
    const stated = () => texts.flatMap((text) => findAmounts(text)).filter(({ value }) => value === sum.value);
    const last = same.at(-1);
    if (last && same.length >= stated().length) last.kind += `, ${sum.kind}`;
    else kept.push({ ...sum });
  }
  return kept;
}

function sumIn(words: string): Pick<Sum, "value" | "currency"> {
  if (NEGATIVE.test(words)) return {};
  const [amount, other] = findAmounts(words);
  if (amount) return other ? {} : { value: amount.value, currency: amount.currency };
  return PLAIN_NUMBER.test(words.trim()) ? { value: Number(words.replaceAll(",", "")) } : {};
}

function rowsOf({ header, rows }: { header: string[]; rows: string[][] }, statements: Statement<Asked>[]): Sum[] {
  const columnOf = (role: "kindColumn" | "costColumn") =>
    header.findIndex((name) => statements.some((one) => fold(one[role] ?? "\n") === fold(name.trim())));
  const [kind, cost] = [Math.max(0, columnOf("kindColumn")), columnOf("costColumn")];
  const filled = cost < 0 ? [] : rows.filter((row) => row[cost]?.trim());
  const sums = filled.map((row) => ({ quote: header[cost] ?? "", kind: row[kind] ?? "", ...sumIn(row[cost] ?? "") }));
  return withoutTotals(sums.filter(({ value }) => value !== 0));
}

/** A case that lists its items often gives their total too. */
function withoutTotals(sums: Sum[]): Sum[] {
  const total = sums.reduce((sum, { value = 0 }) => sum + value, 0);
  const at = sums.length > 2 ? sums.findLastIndex(({ value = 0 }) => Math.abs(value * 2 - total) < 0.005) : -1;
  return sums.filter((_, index) => index !== at);
}
