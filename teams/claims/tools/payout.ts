import { findAmounts, tool, z } from "plenum-agents";
import { caseTexts } from "./case-texts.ts";

const Money = z.number().min(0).max(1e12);

/** It knows no policy: every term is an argument, and the result says where each came from. */
export const payout = tool({
  name: "payout",
  description: "Works out what is payable on covered losses. Copy every number from the claim or from its policy.",
  schema: z.object({
    // Flat, and each item is asked for its limit: a small model otherwise takes a special limit for the overall one.
    items: z
      .array(
        z.object({
          kind: z.string().max(80).describe("Such as repairs or jewelry"),
          amount: Money,
          limitForKind: Money.describe("The policy's special limit for this kind, or 0 if it has none"),
        }),
      )
      .min(1)
      .max(100)
      .describe("Every item claimed"),
    deductible: Money,
    wholePolicyLimit: Money.optional().describe("Never a special limit"),
    policy: z.string().max(200).describe("The policy's name"),
    currency: z
      .string()
      .regex(/^[A-Za-z]{3}$/)
      .optional()
      .describe("Such as USD"),
  }),
  run({ items, deductible, wholePolicyLimit: limit, policy, currency: named }, task) {
    const stated = caseTexts(task).flatMap(({ source, text }) =>
      findAmounts(text).map((amount) => ({ ...amount, source })),
    );
    const claimed = stated.find(({ value }) => items.some(({ amount }) => amount === value)) ?? stated[0];
    const currency = named?.toUpperCase() ?? claimed?.currency ?? "USD";
    const format = new Intl.NumberFormat("en-US", {
      style: "currency",
      currency,
      trailingZeroDisplay: "stripIfInteger",
    });
    const show = (cents: number) => format.format(cents / 100);
    const term = (name: string, value: number) => {
      const source = stated.find((amount) => amount.value === value)?.source;
      return `${name} ${show(centsOf(value))} (${source ? `a figure in ${source}` : `as read from ${policy}`})`;
    };

    const kinds = [...new Set(items.map(({ kind }) => kind.toLowerCase()))].map((kind) => {
      const same = items.filter((item) => item.kind.toLowerCase() === kind);
      const amount = sum(same.map((item) => centsOf(item.amount)));
      // Models write 0 for a limit that does not exist.
      const subLimit = Math.min(...same.map((item) => item.limitForKind || Infinity));
      return { kind, amount, subLimit, allowed: Math.min(amount, centsOf(subLimit)) };
    });
    const loss = sum(kinds.map(({ amount }) => amount));
    const ceiling = Math.min(sum(kinds.map(({ allowed }) => allowed)), centsOf(limit || Infinity));
    const afterDeductible = Math.max(0, loss - centsOf(deductible));
    const payable = Math.min(afterDeductible, ceiling);

    const lines = [
      `Payable if covered: ${show(payable)}. The policyholder bears ${show(loss - payable)}.`,
      ...kinds.map(
        ({ kind, amount, subLimit }) =>
          `- ${kind}: ${show(amount)} claimed${subLimit < Infinity ? `, ${term("special limit", subLimit)}` : ""}`,
      ),
      `- Loss ${show(loss)} less ${term("deductible", deductible)} leaves ${show(afterDeductible)}.`,
      limit ? `- ${term("Overall limit", limit)}.` : "- No overall limit was given, so none was applied.",
      ceiling < loss && `- The limits allow at most ${show(ceiling)}. The deductible came off before the limits.`,
    ];
    return [
      {
        source: `Arithmetic on terms of ${policy}`,
        text: lines.filter(Boolean).join("\n"),
        data: { payable: payable / 100, loss: loss / 100, deductible, currency },
      },
    ];
  },
});

const centsOf = (amount: number) => Math.round(amount * 100);
const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);
