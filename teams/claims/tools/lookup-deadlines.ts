import { type ToolTask, tool, z } from "plenum-agents";
import type { ClaimFacts } from "./facts.ts";
import { policyText } from "./policy-text.ts";
import { languageOf, WORDS } from "./words.ts";

const DAY_MS = 86_400_000;

/** It knows no policy. It counts the days between a claim's dates, and has the model copy the time limit. */
export const lookupDeadlines = tool({
  name: "lookup_deadlines",
  description: "Counts the days from the loss to the notice, and holds them against the policy's time limit.",
  schema: z.object({}),
  async run(_args, task) {
    const { lossDate, discoveryDate, noticeDate } = task.facts as ClaimFacts;
    const language = languageOf(task);
    const event = discoveryDate ? "discovery" : "loss";
    const start = discoveryDate ?? lossDate;
    const finding = (text: string, data?: object) => [{ source: "Dates in the claim", text, data }];
    if (!start) return noticeDate ? finding(WORDS.noLossDate(language, noticeDate)) : [];
    if (!noticeDate) return finding(WORDS.noNoticeDate(language, { event, start }));

    const days = Math.round((Date.parse(noticeDate) - Date.parse(start)) / DAY_MS);
    const dates = { event, start, notice: noticeDate } as const;
    if (days < 0) return finding(WORDS.noticeFirst(language, dates));
    const interval = WORDS.interval(language, { ...dates, days });
    const allowed = days > 1 ? await daysAllowed(task) : null;
    if (allowed === null) return finding(interval, { days });
    const daysLate = Math.max(0, days - allowed);
    return finding(`${interval} ${WORDS.timeLimit(language, { allowed, daysLate })}`, { days, allowed, daysLate });
  },
});

/** Null unless the number that the model gives stands in the policy. */
async function daysAllowed(task: ToolTask): Promise<number | null> {
  const question =
    'Within how many days does the policy say that a loss must be reported? Answer in JSON: {"days": a number, or null if it does not say}';
  const days = (await task.read(z.object({ days: z.int().nullable() }), question))?.days;
  return days && policyText(task).match(/\d+/g)?.includes(String(days)) ? days : null;
}
