import { z } from "zod";
import { FactValues } from "../contracts/facts.ts";
import { FLAG_KINDS, Review } from "../contracts/opinion.ts";
import { SummaryStyle } from "../contracts/team.ts";

/** Accepts a single value in place of a list. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));
const Texts = listOf(z.union([z.string().min(1, "must not be empty"), z.number()]).transform(String));

/** A tool's name alone stands for `{ tool }`. */
const ExpectedAction = z.preprocess(
  (value) => (typeof value === "string" ? { tool: value } : value),
  z.strictObject({
    tool: z.string(),
    agent: z.string().optional(),
    args: z.record(z.string(), z.unknown()).optional(),
  }),
);
export type ExpectedAction = z.infer<typeof ExpectedAction>;

export const Expectations = z.strictObject({
  /** Exactly these specialists are consulted. */
  agents: Texts.optional(),
  /** Each of these is called, by code or by the model. */
  tools: Texts.optional(),
  /** The model itself calls each of these with arguments, and its answer cites the result. */
  modelCalls: Texts.optional(),
  /** Exactly these calls of tools that write are proposed, each with at least these arguments; `[]` for none. */
  actions: listOf(ExpectedAction).optional(),
  /** The answer holds each of these texts. Upper and lower case do not matter. */
  contains: Texts.optional(),
  /** The answer holds none of these texts. */
  lacks: Texts.optional(),
  /** The acceptable stances, as one list for every specialist or as a list for each specialist by name. */
  stances: z.union([Texts, z.record(z.string(), Texts)]).optional(),
  /** Each of these facts has this value. Null means that the fact must not be known. */
  facts: FactValues.optional(),
  /** The recommended stance is one of these. */
  recommendation: Texts.optional(),
  /** The recommendation is settled, or is not. */
  settled: z.boolean().optional(),
  /** The values of some fields of each specialist's output, by the specialist's name. */
  output: z.record(z.string(), z.record(z.string(), z.unknown())).optional(),
  /** The review ends in one of these. */
  outcome: listOf(Review.shape.outcome).optional(),
  /** Exactly these kinds of flag are raised; `[]` for none. */
  flags: listOf(z.enum(FLAG_KINDS)).optional(),
});
export type Expectations = z.infer<typeof Expectations>;

export const ScenarioFile = z.strictObject({
  name: z.coerce.string().optional(),
  team: z.string(),
  request: z.string().trim().min(1, "must not be empty"),
  /** Files and folders to attach, relative to the scenario's own folder. */
  attach: Texts.default([]),
  /** The encoding of attached text that is not UTF-8. */
  encoding: z.string().optional(),
  review: z.boolean().optional(),
  /** Consults exactly these specialists, and skips routing. */
  only: Texts.optional(),
  /** The day from which "yesterday" and dates with no year are counted. The default is today. */
  date: z.iso.date().optional(),
  /** Tools get these as `task.context` and `task.caller`. The model sees neither. */
  context: z.unknown().optional(),
  caller: z.string().optional(),
  facts: FactValues.optional(),
  summary: SummaryStyle.optional(),
  expect: Expectations.default({}),
});

/** A scenario after it is read. The paths in `attach` are absolute. */
export interface Scenario extends z.infer<typeof ScenarioFile> {
  name: string;
}
