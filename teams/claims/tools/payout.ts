import { type Finding, findAmounts, type Language, languageTag, type ToolTask, tool, z } from "plenum-agents";
import type { ClaimFacts } from "./facts.ts";
import { policyText } from "./policy-text.ts";
import { languageOf, WORDS } from "./words.ts";

const SOURCE = "Arithmetic on the claim and the policy";
/** The model is asked for the limit on each kind. */
const MAX_KINDS = 20;

/** The business specialist's output. `payable` is null where it cannot be worked out, and `workings` then says why. */
export const Payment = z
  .object({
    stance: z.string().nullable(),
    payable: z.number().nullable().default(null),
    currency: z.string().nullable().default(null),
    workings: z.array(z.string()).default(["No claimed sum is known."]),
  })
  .overwrite((payment) => {
    if (payment.stance === "deny")
      return { ...payment, payable: 0, workings: ["Nothing is payable on a claim that is denied."] };
    return payment.stance === "need_information" ? { ...payment, payable: null } : payment;
  })
  .meta({ fromTools: true });

type Items = NonNullable<ClaimFacts["items"]>;

interface Terms {
  deductible: number | null;
  /** By kind of item. */
  limits: Map<string, number | null>;
}

/** It knows no policy. The model copies the policy's figures, code finds each of them in the policy, and code computes. */
export const payout = tool({
  name: "payout",
  description: "Works out what is payable if the loss is covered, from the claimed sums and the policy's figures.",
  schema: z.object({}),
  async run(_args, task) {
    const { items = [], currency: named } = task.facts as ClaimFacts;
    if (items.length === 0) return [];
    const language = languageOf(task);
    const figures = findAmounts(policyText(task));
    const currency = named ?? figures[0]?.currency ?? null;
    const unknown = (reason: string): Finding[] => {
      const text = WORDS.noAmount(language, reason);
      return [{ source: SOURCE, text, output: { payable: null, currency, workings: [text] } }];
    };

    if (task.unread.includes("items")) return unknown(WORDS.unreadSums(language));
    if (!named && language !== (languageTag(policyText(task)) ?? "en")) {
      return unknown(WORDS.noCurrency(language));
    }
    const kinds = [...new Set(items.map(({ kind }) => kind))];
    if (kinds.length > MAX_KINDS) {
      const total = sum(items.map(({ amount }) => centsOf(amount))) / 100;
      return unknown(WORDS.tooManyKinds(language, { count: items.length, total }));
    }
    const terms = await readTerms(task, kinds, items);
    if (!terms) return unknown(WORDS.noModel(language));
    for (const value of [terms.deductible, ...terms.limits.values()]) {
      const stated = figures.filter((figure) => figure.value === value);
      if (value && stated.length === 0) return unknown(WORDS.unreadTerms(language));
      if (value && !stated.some((figure) => figure.currency === currency)) {
        return unknown(WORDS.otherCurrency(language, { currency, figure: stated[0]?.text }));
      }
    }
    return [compute(items, terms, currency, language)];
  },
});

async function readTerms(task: ToolTask, kinds: string[], items: Items): Promise<Terms | null> {
  const Figure = z.number().nullable();
  const schema = z.object({
    deductible: Figure,
    limits: z.object(Object.fromEntries(kinds.map((kind) => [kind, Figure]))),
  });
  const shape = kinds.map((kind) => `${JSON.stringify(kind)}: …`).join(", ");
  const question = `Copy figures from the policy, never from the claim: its deductible, and for each item the special limit that the policy names for that kind of item, or null if it names none. Answer in JSON: {"deductible": …, "limits": {${shape}}}`;
  const read = await task.read(schema, question);
  if (!read) return null;

  // A small model finds some limit for every item. So where one would cut the payment, it is asked about that line alone.
  const limits = new Map(Object.entries(read.limits));
  const lines = policyText(task).split("\n");
  for (const [kind, limit] of Object.entries(read.limits)) {
    const claimed = sum(items.filter((item) => read.limits[item.kind] === limit).map(({ amount }) => amount));
    const stating = lines.filter((line) => findAmounts(line).some(({ value }) => value === limit));
    if (!limit || claimed <= limit || stating.length === 0) continue;
    const about = `The policy says: "${stating.join(" … ")}". Is that a limit on the kind of thing that "${kind}" is? Answer in JSON: {"answer": "yes" or "no"}`;
    if ((await task.read(z.object({ answer: z.enum(["yes", "no"]) }), about))?.answer === "no") limits.set(kind, null);
  }
  return { deductible: read.deductible, limits };
}

function compute(items: Items, { deductible, limits }: Terms, currency: string | null, language: Language): Finding {
  const style = currency ? ({ style: "currency", currency, trailingZeroDisplay: "stripIfInteger" } as const) : {};
  const show = (cents: number) => (cents / 100).toLocaleString("en-US", style);
  // Items that fall under the same limit share it, as a ring and a necklace share the limit on jewelry.
  const limitOf = ({ kind }: Items[number]) => centsOf(limits.get(kind) || Number.POSITIVE_INFINITY);
  const groups = [...new Set(items.map(limitOf))].map((limit) => {
    const same = items.filter((item) => limitOf(item) === limit);
    const name = [...new Set(same.map(({ kind }) => kind))].join(", ");
    return { name, limit, claimed: sum(same.map(({ amount }) => centsOf(amount))) };
  });
  const loss = sum(groups.map(({ claimed }) => claimed));
  const afterDeductible = Math.max(0, loss - centsOf(deductible ?? 0));
  const ceiling = sum(groups.map(({ claimed, limit }) => Math.min(claimed, limit)));
  const payable = Math.min(afterDeductible, ceiling);
  const isCut = payable < afterDeductible;

  const workings = [
    ...groups.map(({ name, claimed, limit }) =>
      WORDS.claimed(language, { name, sum: show(claimed), limit: claimed > limit ? show(limit) : null }),
    ),
    deductible
      ? WORDS.deducted(language, {
          loss: show(loss),
          deductible: show(centsOf(deductible)),
          left: show(afterDeductible),
        })
      : WORDS.noDeductible(language),
    ...(isCut ? [WORDS.ceiling(language, show(ceiling))] : []),
  ];
  const output = { payable: payable / 100, currency, workings };
  const text = [...workings, WORDS.payable(language, show(payable))].join(" ");
  return { source: SOURCE, text, answer: isCut ? "yes" : "no", output, data: output };
}

const centsOf = (amount: number) => Math.round(amount * 100);
const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);
