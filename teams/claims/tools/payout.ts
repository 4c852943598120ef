import { findAmounts, tool, z } from "plenum-agents";
import { caseTexts } from "./case-texts.ts";

const Money = z.number().min(0).max(1e12);
/** Models write 0 for a limit that does not exist. */
const Limit = Money.optional();

/** It knows no policy: every term is an argument, and the result says where each came from. */
export const payout = tool({
  name: "payout",
  description: "Works out what is payable on covered losses. Copy every number from the claim or from its policy.",
  schema: z.object({
    losses: z
      .array(
        z.object({
          kind: z.string().max(80).describe("Such as repairs or jewelry"),
          amounts: z.array(Money).min(1).max(100).describe("Each amount claimed for this kind"),
          subLimit: Limit.describe("Only if the policy has a special limit for this kind"),
        }),
      )
      .min(1)
      .max(30),
    deductible: Money,
    limit: Limit.describe("The policy's overall limit, if known"),
    policy: z.string().max(200).describe("The name of the policy that gives the deductible and limits"),
    currency: z
      .string()
      .regex(/^[A-Za-z]{3}$/)
      .optional()
      .describe("Such as USD"),
  }),
  run({ losses, deductible, limit, policy, currency: named }, task) {
    const stated = caseTexts(task).flatMap(({ source, text }) =>
      findAmounts(text).map((amount) => ({ ...amount, source })),
    );
    const claimed = stated.find(({ value }) => losses.some(({ amounts }) => amounts.includes(value))) ?? stated[0];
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

    const kinds = [...new Set(losses.map(({ kind }) => kind.toLowerCase()))].map((kind) => {
      const same = losses.filter((loss) => loss.kind.toLowerCase() === kind);
      const amount = sum(same.flatMap(({ amounts }) => amounts.map(centsOf)));
      const subLimit = Math.min(...same.map((loss) => loss.subLimit || Infinity));
      return { kind, amount, subLimit, allowed: Math.min(amount, centsOf(subLimit)) };
    });
    const loss = sum(kinds.map(({ amount }) => amount));
    const ceiling = Math.min(sum(kinds.map(({ allowed }) => allowed)), centsOf(limit || Infinity));
    const afterDeductible = Math.max(0, loss - centsOf(deductible));
    const payable = Math.min(afterDeductible, ceiling);
    const otherOrder = Math.max(0, ceiling - centsOf(deductible));

    const lines = [
      `Payable if covered: ${show(payable)}. The policyholder bears ${show(loss - payable)}.`,
      ...kinds.map(
        ({ kind, amount, subLimit }) =>
          `- ${kind}: ${show(amount)} claimed${subLimit < Infinity ? `, ${term("special limit", subLimit)}` : ""}`,
      ),
      `- Loss ${show(loss)} less ${term("deductible", deductible)} leaves ${show(afterDeductible)}.`,
      limit ? `- ${term("Overall limit", limit)}.` : "- No overall limit was given, so none was applied.",
      ceiling < loss && `- The limits allow at most ${show(ceiling)}.`,
      otherOrder !== payable &&
        `This takes the deductible off before the limits. A policy that takes it off after them pays ${show(otherOrder)}.`,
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
