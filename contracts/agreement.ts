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
  /** The time zone in which days and months are counted, such as `Asia/Seoul`. The default is the server's. */
  timeZone: z.string().optional(),
});
export type AgreementQuery = z.infer<typeof AgreementQuery>;

export const ReportQuery = AgreementQuery.extend({
  /** The language of titles and labels. The default is that of each team's newest decided case. */
  language: z.enum(LANGUAGES).optional(),
});
export type ReportQuery = z.infer<typeof ReportQuery>;

/** A case's latest decision, together with what the team recommended in the turn that was decided. */
export const DecidedCase = z.object({
  id: z.string(),
  team: z.string(),
  title: z.string(),
  /** The index of the turn that was decided. */
  turn: z.int(),
  recommendation: z.string().nullable(),
  settled: z.boolean(),
  /** Each specialist's stance, by name. A specialist that took none is left out. */
  stances: z.record(z.string(), z.string()),
  decision: Decision,
  /** The day of the decision, as YYYY-MM-DD. */
  day: z.string(),
});
export type DecidedCase = z.infer<typeof DecidedCase>;

/** A report holds the ids of cases in place of counts, so that a reader can open the cases behind any number. */
const Ids = z.array(z.string());

/**
 * The cases in which people agreed or overruled. `rate` is the share that agreed, from 0 to 1, or null if there are no
 * cases.
 */
export const Tally = z.object({ agreed: Ids, overruled: Ids, rate: z.number().nullable() });
export type Tally = z.infer<typeof Tally>;

export const TeamAgreement = z.object({
  team: z.string(),
  /** The language of the titles and of `labels`. Both are taken from the team's newest decided case. */
  language: z.enum(LANGUAGES),
  title: z.string(),
  /** What people call each stance and verdict, by its name. */
  labels: z.record(z.string(), z.string()),
  overall: Tally,
  /** The range in which the true rate is likely to lie, given this many cases (the 95% Wilson interval). */
  range: z.tuple([z.number(), z.number()]).nullable(),
  /** The most common verdict, and how well the team would have done by always recommending it. */
  baseline: Tally.extend({ verdict: z.string() }).nullable(),
  settled: Tally,
  unsettled: Tally,
  specialists: z.array(Tally.extend({ name: z.string(), title: z.string() })),
  /** The oldest month comes first, as YYYY-MM. A month with no decision is left out. */
  months: z.array(Tally.extend({ month: z.string() })),
  /** The stances that head the rows and the columns of the table of recommendations against decisions, in order. */
  stances: z.array(z.string()),
  /** The cells of that table that hold at least one case. */
  confusion: z.array(z.object({ recommendation: z.string(), verdict: z.string(), cases: Ids })),
  /** The cases that were decided without a recommendation, as when no model was set. No other number includes them. */
  unadvised: Ids,
});
export type TeamAgreement = z.infer<typeof TeamAgreement>;

export const AgreementReport = z.object({
  /** The teams that have a decided case, sorted by name. */
  teams: z.array(TeamAgreement),
  /** The newest decision comes first. */
  cases: z.array(DecidedCase),
  /** The cases that could not be read from the database. */
  damaged: Ids,
});
export type AgreementReport = z.infer<typeof AgreementReport>;
