import { z } from "zod";
import { Decision } from "./case.ts";
import { LANGUAGES } from "./language.ts";

const Period = z.union([z.iso.date(), z.string().regex(/^\d{4}-(0[1-9]|1[0-2])$/)], {
  error: "must be a month or a day, such as 2026-03 or 2026-03-15",
});

/** `from` and `to` bound the day of the decision, and both are included. */
export const AgreementQuery = z.object({
  team: z.string().optional(),
  from: Period.optional(),
  to: Period.optional(),
  /** In which days and months are counted, such as `Asia/Seoul`. Default: that of the machine that Plenum runs on. */
  timeZone: z.string().optional(),
});
export type AgreementQuery = z.infer<typeof AgreementQuery>;

export const ReportQuery = AgreementQuery.extend({
  /** Of titles and labels. Default: that of each team's newest decided case. */
  language: z.enum(LANGUAGES).optional(),
});
export type ReportQuery = z.infer<typeof ReportQuery>;

/** A case's latest decision, beside the advice of the turn that it was made on. */
export const DecidedCase = z.object({
  id: z.string(),
  team: z.string(),
  title: z.string(),
  /** That turn's index. */
  turn: z.int(),
  recommendation: z.string().nullable(),
  settled: z.boolean(),
  /** By specialist, for those that took one. */
  stances: z.record(z.string(), z.string()),
  decision: Decision,
  /** Of the decision, as YYYY-MM-DD. */
  day: z.string(),
});
export type DecidedCase = z.infer<typeof DecidedCase>;

/** Each number of a report is a list of the ids of the cases behind it. */
const Ids = z.array(z.string());

/** `rate` is the share that agreed, from 0 to 1, or null with no cases. */
export const Tally = z.object({ agreed: Ids, overruled: Ids, rate: z.number().nullable() });
export type Tally = z.infer<typeof Tally>;

export const TeamAgreement = z.object({
  team: z.string(),
  /** Of the titles and `labels`, which are as the team's newest decided case has them. */
  language: z.enum(LANGUAGES),
  title: z.string(),
  /** What people call each stance and verdict, by its name. */
  labels: z.record(z.string(), z.string()),
  overall: Tally,
  /** The lowest and highest rate that this many cases leave likely (the 95% Wilson interval). */
  range: z.tuple([z.number(), z.number()]).nullable(),
  /** The commonest verdict, and how always recommending it would have done. */
  baseline: Tally.extend({ verdict: z.string() }).nullable(),
  settled: Tally,
  unsettled: Tally,
  specialists: z.array(Tally.extend({ name: z.string(), title: z.string() })),
  /** Oldest first, as YYYY-MM. A month with no decision is left out. */
  months: z.array(Tally.extend({ month: z.string() })),
  /** The rows and the columns of the confusion table, in order. */
  stances: z.array(z.string()),
  /** Its cells that hold a case. */
  confusion: z.array(z.object({ recommendation: z.string(), verdict: z.string(), cases: Ids })),
  /** Decided with no recommendation to compare, as when no model was set. They count nowhere else. */
  unadvised: Ids,
});
export type TeamAgreement = z.infer<typeof TeamAgreement>;

export const AgreementReport = z.object({
  /** Those with a decided case, by name. */
  teams: z.array(TeamAgreement),
  /** Newest first. */
  cases: z.array(DecidedCase),
  /** The cases that could not be read from the database. */
  damaged: Ids,
});
export type AgreementReport = z.infer<typeof AgreementReport>;
