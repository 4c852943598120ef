import { type FactReading, findAmounts, tool, z } from "plenum-agents";

const TEAM_LEAD_LIMIT = 500;

// The model reads these facts from each request. A person sees them, and can correct them: --fact "euros=[180, 45]"
export const facts = z
  .object({
    euros: z.array(z.number()).optional().describe("The price of each expense that is claimed, in euros."),
  })
  .meta({
    examples: [
      {
        request: "Lunch was 25 EUR and the train 90 EUR. I know that the limit is 40 EUR.",
        facts: [
          { quote: "Lunch was 25 EUR", euros: [25] },
          { quote: "train 90 EUR", euros: [90] },
        ],
      },
    ],
    // Code cannot tell whether a sum in a follow-up adds to the claim or corrects it, so null marks it as not read.
    readWithoutModel: ({ request, known }) =>
      findAmounts(request).map(({ text, value, currency }) => ({
        quote: text,
        euros: currency === "EUR" && !known.euros ? [value] : null,
      })),
  } satisfies FactReading);

// A grounding tool runs before the model speaks. This one computes from the facts.
export const approval = tool({
  name: "approval",
  description: "Adds up a claim and names who must approve it.",
  schema: z.object({}),
  run(_, task) {
    const { euros } = facts.parse(task.facts);
    if (!euros?.length) return [{ source: "approval rules", text: "The request names no sum in EUR." }];

    const total = Math.round(euros.reduce((sum, amount) => sum + amount) * 100) / 100;
    const approver = total <= TEAM_LEAD_LIMIT ? "team lead" : "finance director";
    const text = `${euros.join(" EUR + ")} EUR = ${total} EUR, which the ${approver} approves.`;
    return [{ source: "approval rules", text, data: { total, approver } }];
  },
});
