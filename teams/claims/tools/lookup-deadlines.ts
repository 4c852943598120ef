import { type ToolTask, tool, z } from "plenum-agents";
import type { ClaimFacts } from "./facts.ts";
import { policyText } from "./policy-text.ts";

const DAY_MS = 86_400_000;

/** It knows no policy. It counts the days between a claim's dates, and has the model copy the time limit. */
export const lookupDeadlines = tool({
  name: "lookup_deadlines",
  description: "Counts the days from the loss to the notice, and holds them against the policy's time limit.",
  schema: z.object({}),
  async run(_args, task) {
    const { lossDate, discoveryDate, noticeDate } = task.facts as ClaimFacts;
    const [event, start] = discoveryDate ? ["discovery", discoveryDate] : ["loss", lossDate];
    if (!start && !noticeDate) return [];
    const finding = (text: string, data?: object) => [{ source: "Dates in the claim", text, data }];
    if (!start) return finding(`Notice was given on ${noticeDate}. The date of loss is not known.`);
    if (!noticeDate)
      return finding(`The ${event} was on ${start}. The date of notice is not known, which does not make it late.`);

    const days = Math.round((Date.parse(noticeDate) - Date.parse(start)) / DAY_MS);
    if (days < 0) return finding(`The notice (${noticeDate}) is dated before the ${event} (${start}): check both.`);
    const interval = `The notice (${noticeDate}) came ${inDays(days)} after the ${event} (${start}).`;
    const allowed = days > 1 ? await daysAllowed(task) : null;
    if (allowed === null) return finding(interval, { days });
    const daysLate = Math.max(0, days - allowed);
    const verdict = daysLate ? `${inDays(daysLate)} late. The policy says what follows from late notice` : "in time";
    return finding(`${interval} The policy allows ${inDays(allowed)}, so it was ${verdict}.`, {
      days,
      allowed,
      daysLate,
    });
  },
});

const inDays = (count: number) => (count === 1 ? "1 day" : `${count} days`);

/** Null unless the number that the model gives stands in the policy. */
async function daysAllowed(task: ToolTask): Promise<number | null> {
  const question =
    'Within how many days does the policy say that a loss must be reported? Answer in JSON: {"days": a number, or null if it does not say}';
  const days = (await task.read(z.object({ days: z.int().nullable() }), question))?.days;
  return days && policyText(task).match(/\d+/g)?.includes(String(days)) ? days : null;
}
