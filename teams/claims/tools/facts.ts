import { type FactReading, findAmounts, findDates, type ReadingContext, type Statement, z } from "plenum-agents";
import { itemsIn } from "./items-in.ts";

const Item = z.object({ kind: z.string().max(80), amount: z.number().positive().max(1e12) });

const ClaimFacts = z.object({
  ownPolicy: z.boolean().default(false).describe("The case brings its own policy wording"),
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

const Words = z.string().nullable();

/** The model only copies words. Code reads each date and sum from them. */
const Asked = z.object({
  policyCovers: Words.describe("what the insurance covers, only if the case itself says so"),
  lossDate: Words,
  discoveryDate: Words.describe("only if the loss was found later"),
  noticeDate: Words.describe("when the insurer was told"),
  claimedSums: z
    .array(z.object({ for: z.string(), quote: z.string() }))
    .describe("never a deductible, a limit or a table's rows"),
  kindColumn: Words.describe("its header, in a table of claimed items"),
  costColumn: Words,
});
export type Asked = z.infer<typeof Asked>;

const BLANK: Asked = {
  ...{ policyCovers: null, lossDate: null, discoveryDate: null, noticeDate: null },
  ...{ claimedSums: [], kindColumn: null, costColumn: null },
};

export const facts = ClaimFacts.meta({
  asked: Asked,
  form: true,
  examples: [
    {
      request: "Policy: Oak Home, in force. 우박 사고일 4월 7일, 受付は4月8日、屋根は9万円です。\n품목,금액\n의자,3000",
      facts: {
        ...BLANK,
        ...{ lossDate: "4월 7일", noticeDate: "4月8日", claimedSums: [{ for: "roof", quote: "9万円" }] },
        ...{ kindColumn: "품목", costColumn: "금액" },
      },
      searchTerms: {
        story: "Hail hit the roof and a chair",
        categories: ["building", "furniture"],
        legalTerms: ["hailstorm", "windstorm"],
      },
    },
    {
      request:
        'Mia has "Cycle" insurance, for "theft of a locked bicycle". One night it is taken. She calls us and claims.',
      facts: { ...BLANK, policyCovers: "theft of a locked bicycle" },
      searchTerms: {
        story: "A locked bicycle was taken",
        categories: ["cycles", "sports equipment"],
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
  return [...own, ...(await datesIn(statements, context)), ...(await itemsIn(statements, context))];
}

async function datesIn(statements: Statement<Asked>[], { date: today, known }: ReadingContext): Promise<Statement[]> {
  const dates: Statement[] = [];
  // A date with no year takes that of the date before it.
  let before = typeof known.lossDate === "string" ? known.lossDate : "";
  for (const name of ["lossDate", "discoveryDate", "noticeDate"] as const) {
    const statement = statements.findLast((one) => one[name] !== undefined);
    if (!statement) continue;
    const { quote } = statement;
    const lead = before && `${before}; `;
    const found = (await findDates(lead + quote, today)).filter(({ index }) => index >= lead.length);
    const days = found.flatMap(({ days }) => days);
    // Words such as "one night" state no date. Words such as "03/04/2026" state one that cannot be read.
    if (days.length === 0 && !/\p{N}/u.test(quote)) continue;
    const day = statement[name] && days.length === 1 ? days[0] : null;
    if (name !== "discoveryDate" || day !== before) dates.push({ quote, [name]: day });
    before = day ?? before;
  }
  return dates;
}

/** Without a model, nothing says what a date or a sum stands for. So where the case has any, they are shown as unread. */
async function readWithoutModel({ request, attachments, date }: ReadingContext): Promise<Statement[]> {
  const text = [request, ...attachments.flatMap(({ passages }) => passages.slice(0, 2).map(({ text }) => text))].join(
    "\n",
  );
  const [day] = await findDates(text, date);
  const [sum] = findAmounts(text);
  return [
    ...(day ? [{ quote: day.text, lossDate: null, noticeDate: null }] : []),
    ...(sum ? [{ quote: sum.text, items: null }] : []),
  ];
}
