import { type FactReading, findAmounts, findDates, type ReadingContext, type Statement, z } from "plenum-agents";
import { itemsIn } from "./items-in.ts";

const Item = z.object({ kind: z.string().max(80), amount: z.number().positive().max(1e12) });

const ClaimFacts = z.object({
  ownPolicy: z.boolean().default(false).describe("The case brings its own policy wording"),
  causeKnown: z.boolean().optional().describe("The case says what caused the loss"),
  lossDate: z.iso.date().optional().describe("The day of the loss"),
  discoveryDate: z.iso.date().optional().describe("The day that the loss was found, if that was later"),
  noticeDate: z.iso.date().optional().describe("The day that the insurer was told"),
  items: z.array(Item).optional().describe("What is claimed"),
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/)
    .optional()
    .describe("The currency of the items, such as USD"),
});
export type ClaimFacts = z.infer<typeof ClaimFacts>;

/** The model says what a date or a sum stands for. Code reads the date or the sum from the quoted words. */
const Asked = z.object({
  policyCovers: z.string().describe("only if the case itself says what the insurance covers: that, in a few words"),
  // Asked whether a cause is stated, a small model guesses. Asked to name it, the model notices when it cannot.
  cause: z.string().describe('the event that caused the loss, or "unknown" if the case does not say'),
  dateOf: z
    .enum(["loss", "discovery", "notice"])
    .describe("loss is when it happened, discovery only if it was found later, notice when the insurer was told"),
  costOf: z.string().describe("what a claimed sum is for; never a deductible or a limit"),
  column: z
    .enum(["kind", "cost"])
    .describe("the header of that column in a table of claimed items; never list its rows"),
});
export type Asked = z.infer<typeof Asked>;

export const facts = ClaimFacts.meta({
  asked: Asked,
  examples: [
    {
      request: "We moved in on 2 May. Hail hit the shed on 9 June, and I rang you on 12 June. A new roof is €900.",
      facts: [
        { quote: "Hail hit", cause: "hail" },
        { quote: "9 June", dateOf: "loss" },
        { quote: "12 June", dateOf: "notice" },
        { quote: "€900", costOf: "shed roof" },
      ],
      searchTerms: {
        thing: "shed roof",
        categories: ["outbuildings", "structures"],
        event: "hit by hail",
        legalTerms: ["hailstorm", "windstorm"],
      },
    },
    {
      request: "파손 사고일 4월 7일, 受付は4月8日です。\n품목,금액\n의자,90000\n책상,150000",
      facts: [
        { quote: "파손", cause: "unknown" },
        { quote: "4월 7일", dateOf: "loss" },
        { quote: "4月8日", dateOf: "notice" },
        { quote: "품목", column: "kind" },
        { quote: "금액", column: "cost" },
      ],
      searchTerms: {
        thing: "chair, desk",
        categories: ["furniture", "contents"],
        event: "broken",
        legalTerms: ["breakage", "accidental damage"],
      },
    },
    {
      request:
        'Mia has "Cycle" insurance, for "theft of a locked bicycle". One night it is taken from her yard. She calls us and claims.',
      facts: [
        { quote: "theft of a locked bicycle", policyCovers: "bicycle theft" },
        { quote: "is taken", cause: "theft" },
      ],
      searchTerms: {
        thing: "bicycle",
        categories: ["cycles", "sports equipment"],
        event: "taken",
        legalTerms: ["theft", "stolen"],
      },
    },
  ],
  resolve,
  readWithoutModel,
} satisfies FactReading<Asked>);

async function resolve(statements: Statement<Asked>[], context: ReadingContext): Promise<Statement[]> {
  const own = statements.flatMap(({ quote, policyCovers }) =>
    policyCovers === undefined ? [] : [{ quote, ownPolicy: policyCovers === null ? null : true }],
  );
  const causes = statements.flatMap(({ quote, cause }) =>
    cause ? [{ quote, causeKnown: !/^unknown/i.test(cause) }] : [],
  );
  // A follow-up that does not repeat the cause takes nothing back.
  const cause = causes.find(({ causeKnown }) => causeKnown) ?? (context.known.causeKnown ? undefined : causes[0]);
  return [
    ...own,
    ...(cause ? [cause] : []),
    ...(await datesIn(statements, context)),
    ...(await itemsIn(statements, context)),
  ];
}

async function datesIn(statements: Statement<Asked>[], { date: today, known }: ReadingContext): Promise<Statement[]> {
  const dates: Statement[] = [];
  // A date with no year takes that of the date before it.
  let before = typeof known.lossDate === "string" ? known.lossDate : "";
  for (const { quote, dateOf } of statements) {
    if (dateOf === undefined) continue;
    const lead = before && `${before}; `;
    const found = (await findDates(lead + quote, today)).filter(({ index }) => index >= lead.length);
    const days = found.flatMap(({ days }) => days);
    // Words such as "one night" state no date. Words such as "03/04/2026" state one that cannot be read.
    if (days.length === 0 && !/\p{N}/u.test(quote)) continue;
    const day = dateOf && days.length === 1 ? days[0] : null;
    dates.push({ quote, [`${dateOf ?? "loss"}Date`]: day });
    before = day ?? before;
  }
  return dates;
}

/** Without a model, nothing says what a date or a sum stands for. So where the case has any, they are shown as unread. */
async function readWithoutModel({ request, attachments, date }: ReadingContext): Promise<Statement[]> {
  const text = [request, ...attachments.flatMap(({ passages }) => passages.slice(0, 20).map(({ text }) => text))].join(
    "\n",
  );
  const [day] = await findDates(text, date);
  const [sum] = findAmounts(text);
  return [
    ...(day ? [{ quote: day.text, lossDate: null, noticeDate: null }] : []),
    ...(sum ? [{ quote: sum.text, items: null }] : []),
  ];
}
