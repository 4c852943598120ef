import { z } from "zod";
import { FactValues } from "../contracts/facts.ts";
import { FLAG_KINDS, Review } from "../contracts/opinion.ts";
import { SummaryStyle } from "../contracts/team.ts";

/** One value is as good as a list of one. */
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
  /** The answer holds each of these, in any case of letters. */
  contains: Texts.optional(),
  /** It holds none of these. */
  lacks: Texts.optional(),
  /** The stances that are right: for every specialist, or for each by name. */
  stances: z.union([Texts, z.record(z.string(), Texts)]).optional(),
  /** Each of these facts has this value. Null: it is not known. */
  facts: FactValues.optional(),
  /** The recommended stance is one of these. */
  recommendation: Texts.optional(),
  /** The recommendation is settled, or is not. */
  settled: z.boolean().optional(),
  /** By specialist, the values of some fields of its output. */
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
  /** Files and folders, from the scenario's own folder. */
  attach: Texts.default([]),
  /** Of attached text that is not UTF-8. */
  encoding: z.string().optional(),
  review: z.boolean().optional(),
  /** These specialists, in place of a route. */
  only: Texts.optional(),
  /** The day that "yesterday" and a date with no year are counted from. Default: today. */
  date: z.iso.date().optional(),
  /** Tools get these as `task.context` and `task.caller`. The model sees neither. */
  context: z.unknown().optional(),
  caller: z.string().optional(),
  facts: FactValues.optional(),
  summary: SummaryStyle.optional(),
  expect: Expectations.default({}),
});

/** `attach` holds whole paths. */
export interface Scenario extends z.infer<typeof ScenarioFile> {
  name: string;
}
