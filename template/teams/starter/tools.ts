import { findAmounts, tool, z } from "plenum-agents";

const TEAM_LEAD_LIMIT = 500;

// A grounding tool first runs with no arguments, before the model speaks. The model may then call it with its own.
export const approval = tool({
  name: "approval",
  description: "Adds up a claim and names who must approve it.",
  schema: z.object({
    euros: z.array(z.number()).optional().describe("Each expense. Default: the sums in the request."),
  }),
  run({ euros }, { request }) {
    const stated = findAmounts(request).filter(({ currency }) => currency === "EUR");
    const amounts = euros ?? stated.map(({ value }) => value);
    if (amounts.length === 0) return [{ source: "approval rules", text: "The request names no sum in EUR." }];

    const total = Math.round(amounts.reduce((sum, amount) => sum + amount) * 100) / 100;
    const approver = total <= TEAM_LEAD_LIMIT ? "team lead" : "finance director";
    const text = `${amounts.join(" EUR + ")} EUR = ${total} EUR, which the ${approver} approves.`;
    return [{ source: "approval rules", text, data: { total, approver } }];
  },
});
