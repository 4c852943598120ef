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
    const amounts = findAmounts(policyText(task));
    const currency = named ?? amounts[0]?.currency ?? null;
    const unknown = (reason: string): Finding[] => {
      const text = WORDS.noAmount(language, reason);
      return [{ source: SOURCE, text, output: { payable: null, currency, workings: [text] } }];
    };

    if (task.unread.includes("items")) return unknown(WORDS.unreadSums(language));
    if (!named && language !== (languageTag(policyText(task)) ?? "en")) {
      return unknown(WORDS.noCurrency(language));
    }
    const kinds = [...new Set(items.map(({ kind }) => kind))];
    const total = sum(items.map(({ amount }) => centsOf(amount))) / 100;
    if (kinds.length > MAX_KINDS) {
      return unknown(WORDS.tooManyKinds(language, { count: items.length, total }));
    }
    const terms = await readTerms(task, kinds);
    if (!terms) return unknown(WORDS.noModel(language));
    const figures = task.facts.ownPolicy ? withoutClaimed(amounts, items) : amounts;
    const isStated = (limit: number) => figures.some(({ value }) => value === limit);
    // With the claim in sight, a model that finds no limit for an item often copies that item's own sum.
    for (const { kind, amount } of task.facts.ownPolicy ? items : []) {
      if (terms.limits.get(kind) === amount && !isStated(amount)) terms.limits.set(kind, null);
    }
    // A miscopied limit does no harm if it is above the whole claim. A real one must still be in the claim's currency.
    const limits = [...terms.limits.values()].filter((limit) => limit && (limit <= total || isStated(limit)));
    for (const value of [terms.deductible, ...limits]) {
      const stated = figures.filter((figure) => figure.value === value);
      if (value && stated.length === 0) return unknown(WORDS.unreadTerms(language));
      if (value && !stated.some((figure) => figure.currency === currency)) {
        return unknown(WORDS.otherCurrency(language, { currency, figure: stated[0]?.text }));
      }
    }
    return [compute(items, terms, currency, language)];
  },
});

/** A case's own policy stands in one text with its claim. This removes one mention of each claimed sum from its figures. */
function withoutClaimed<Figure extends { value: number }>(figures: Figure[], items: Items): Figure[] {
  const left = [...figures];
  for (const { amount } of items) {
    const place = left.findLastIndex(({ value }) => value === amount);
    if (place >= 0) left.splice(place, 1);
  }
  return left;
}

async function readTerms(task: ToolTask, kinds: string[]): Promise<Terms | null> {
  const Figure = z.number().nullable();
  const question = 'Copy the deductible from the policy, or null if it names none. Answer in JSON: {"deductible": …}';
  const read = await task.read(z.object({ deductible: Figure }), question);
  if (!read) return null;

  // With the claim in sight, a small model copies a claimed sum as a limit. Asked about several kinds, it mixes them up.
  const options = { case: task.facts.ownPolicy === true };
  const limits: Terms["limits"] = new Map();
  for (const kind of kinds) {
    const about = `Copy from the policy the special limit that it names for the kind of thing that ${JSON.stringify(kind)} is, or null if it names none. Answer in JSON: {"limit": …}`;
    limits.set(kind, (await task.read(z.object({ limit: Figure }), about, options))?.limit ?? null);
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
