import { type Finding, tool, z } from "plenum-agents";
import { caseTexts } from "./case-texts.ts";
import { type ClaimDate, claimDates } from "./claim-dates.ts";

const DAY_MS = 86_400_000;
const MAX_PER_EVENT = 3;

const Period = z.object({
  from: z.iso.date().describe("The day that it runs from, as YYYY-MM-DD"),
  days: z.int().min(1).max(3660),
  clause: z.string().max(200).describe("The policy and clause that set it"),
  doneOn: z.iso.date().optional().describe("The day that the duty was met, if it was"),
});

/** It knows no policy: it counts the days between a claim's events, and a time limit is an argument. */
export const lookupDeadlines = tool({
  name: "lookup_deadlines",
  description: "Counts the days between the claim's dates. Given a time limit from the policy, it gives the last day.",
  schema: z.object({ period: Period.optional() }),
  async run({ period }, task) {
    const dates = await claimDates(caseTexts(task), task.date);
    return [period ? deadline(period, dates, task.date) : timeline(dates, task.date)];
  },
});

const daysBetween = (from: string, to: string) => Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);
const inDays = (count: number) => (count === 1 ? "1 day" : `${count} days`);

/** Models leave out `doneOn`, and would then read a notice that came in time as long overdue. So the claim's own dates count. */
function deadline({ from, days, clause, doneOn }: z.infer<typeof Period>, dates: ClaimDate[], today: string): Finding {
  const due = new Date(Date.parse(from) + days * DAY_MS).toISOString().slice(0, 10);
  if (doneOn && doneOn < from) throw new Error(`doneOn (${doneOn}) is before from (${from}). Check both dates.`);
  const lateness = (day: string) => (day > due ? `${inDays(daysBetween(due, day))} late` : "in time");
  const over = daysBetween(due, doneOn ?? today);
  const met = dates.flatMap(({ event, days: [day, other] }) =>
    (event === "notice" || event === "proof of loss") && day && !other && day >= from
      ? [`The ${event} (${day}) would be ${lateness(day)}.`]
      : [],
  );
  const open = `For a duty not yet met, ${over > 0 ? `today, ${today}, is ${inDays(over)} past` : `${inDays(-over)} remain`}.`;
  const state = doneOn ? `Done on ${doneOn}: ${lateness(doneOn)}.` : [...new Set(met), open].join(" ");
  return {
    source: `Time limit as read from ${clause}`,
    text: `${inDays(days)} after ${from} is ${due}, counting calendar days. ${state}`,
    data: { due, daysLate: Math.max(0, over) },
  };
}

function timeline(all: ClaimDate[], today: string): Finding {
  const datesOf = (event: ClaimDate["event"]) =>
    all
      .filter((date) => date.event === event)
      .filter((date, position, same) => same.findIndex(({ days }) => `${days}` === `${date.days}`) === position)
      .slice(0, MAX_PER_EVENT);
  const groups = [datesOf("loss"), datesOf("discovery"), datesOf("notice"), datesOf("proof of loss")] as const;
  const [losses, discoveries, notices, proofs] = groups;
  const starts = [...losses, ...discoveries];
  const ends = [...notices, ...proofs];
  const others = starts.length && notices.length ? [] : datesOf(null);

  const lines = [
    ...[...starts, ...ends, ...others].map((date) => describe(date, today)),
    ...groups
      .filter((group) => group.length > 1)
      .map(([date]) => `The case gives more than one date of ${date?.event}.`),
    ...ends.flatMap((end) => starts.flatMap((start) => interval(start, end))),
    starts.length === 0 && "No date of loss was found, so no time limit can be checked yet.",
    notices.length === 0 && "No date of notice to the insurer was found. That does not make it late.",
    starts.length > 0 && "The policy says how many days are allowed.",
  ];
  return {
    source: "Dates in the claim",
    text: lines.filter(Boolean).join("\n"),
    data: { dates: [...starts, ...ends].map(({ event, days, source }) => ({ event, days, source })) },
  };
}

function describe({ event, days, text, source, relative, yearAssumed }: ClaimDate, today: string): string {
  const [day = "", other] = days;
  const notes = [
    `from "${text}" in ${source}`,
    relative && `counted from today, ${today}`,
    yearAssumed && "year assumed",
    !other && event && day > today && "which is in the future",
  ];
  const reading = other ? `unclear, ${day} or ${other}; ask which` : day;
  return `- ${event ? `Date of ${event}` : "Another date"}: ${reading} (${notes.filter(Boolean).join(", ")})`;
}

function interval(start: ClaimDate, end: ClaimDate): string[] {
  const [[from, otherFrom], [to, otherTo]] = [start.days, end.days];
  if (!from || !to || otherFrom || otherTo) return [];
  const days = daysBetween(from, to);
  if (days < 0) return [`The ${end.event} (${to}) is dated before the ${start.event} (${from}): check both.`];
  return [`The ${end.event} (${to}) came ${inDays(days)} after the ${start.event} (${from}).`];
}
