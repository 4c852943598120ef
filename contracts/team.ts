import { z } from "zod";
import type { Language } from "./language.ts";

/** Names are restricted because they become part of node names, URLs and file names. */
export const Name = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9_-]{0,47}$/i,
    "must be up to 48 ASCII letters, digits, _ or -, and start with a letter or digit",
  );

const Text = z.string().trim().min(1, "must not be empty");
const Texts = z.array(Text).default([]);
const Headers = z.record(z.string(), z.string());

const byLanguage = <Each extends z.ZodType>(each: Each) =>
  z.strictObject({ en: each.optional(), ja: each.optional(), ko: each.optional() } satisfies Record<Language, unknown>);

const LABEL_FORMS = "must be a line of text, or texts for any of en, ja and ko, as in { en: Legal, ko: 법무 }";
const LabelText = Text.max(120).regex(/^\P{Cc}*$/u, "must be one line");

/** What people call something: one text in any script, or one for each language, as in `{ en: Legal, ko: 법무 }`. */
export const Label = z
  .union([LabelText, byLanguage(LabelText)], { error: LABEL_FORMS })
  .refine((label) => Object.values(label).some(Boolean), LABEL_FORMS);
export type Label = z.infer<typeof Label>;

/** How a team or a specialist is shown to people. The model sees neither field. */
const Shown = {
  title: Label.optional(),
  /** Translations of `description`. */
  descriptions: byLanguage(Text).optional(),
};

export const SummaryStyle = z.enum(["leads", "brief", "full"]);
export type SummaryStyle = z.infer<typeof SummaryStyle>;

/** The fields of a zod object as JSON Schema, by name. */
const Fields = z.record(z.string(), z.record(z.string(), z.unknown()));

/** A question that decides a stance. `yes` and `no` name the stance that each answer leads to. */
const Question = z
  .strictObject({
    /** The question for the model to answer. */
    ask: Text.optional(),
    /** The tool that answers in place of the model, through the `answer` of a finding. */
    tool: Text.optional(),
    yes: Text.optional(),
    no: Text.optional(),
    /** If this stance is given, the model may also answer that the case does not say. */
    unknown: Text.optional(),
    /** Other cases, each with the words that decide it. With them, a specialist takes its stance before it writes. */
    examples: z
      .array(z.strictObject({ request: Text, quote: Text, reason: Text, answer: z.enum(["yes", "no", "unknown"]) }))
      .optional(),
  })
  .refine(({ ask, examples }) => ask || !examples, "can have examples only with ask")
  .refine(
    ({ unknown, examples }) => unknown || !examples?.some(({ answer }) => answer === "unknown"),
    "has an example whose answer is unknown, so it needs the stance for that, as in unknown: need_information",
  )
  .refine(({ ask, tool }) => !ask !== !tool, "needs either ask, for the model to answer, or tool")
  .refine(({ yes, no, unknown }) => yes ?? no ?? unknown, "needs the stance that an answer leads to, as in no: deny");
export type Question = z.infer<typeof Question>;

/**
 * How often the team's recommendation was right when it was tested on a small model. Every turn that a small model
 * judges quotes these figures.
 */
const Measured = z
  .strictObject({
    model: Text,
    right: z.int().min(0),
    of: z.int().min(1),
    /** A description of the test cases. */
    cases: Label,
    /** A model with at most this many billion parameters counts as small. */
    upToBillions: z.number().positive().default(9),
  })
  .refine(({ right, of }) => right <= of, { path: ["right"], error: 'cannot be more than "of"' });

export const TeamSettings = z.object({
  ...Shown,
  description: Text,
  /** Requests to offer a new user. */
  examples: Texts,
  /** Specialists to show first. The others follow by name. */
  order: Texts,
  route: z.enum(["auto", "all"]).default("auto"),
  review: z.boolean().default(false),
  rounds: z.int().min(1).max(5).default(2),
  stances: Texts.refine((stances) => new Set(stances).size === stances.length, "must not list a stance twice"),
  /**
   * The key is the name of a stance, a fact, a fact's value, a field of an output or a tool. The key `NAME.description`
   * translates the hint of the fact NAME.
   */
  labels: z.record(z.string(), Label).optional(),
  /**
   * The questions are asked in order until an answer leads to a stance. If none does, the first of `stances` is taken.
   */
  questions: z.array(Question).optional(),
  /**
   * What the independent check should think about before it takes a stance. Without this, it is asked for the stance
   * directly.
   */
  check: Text.optional(),
  measured: Measured.optional(),
  decision: z.boolean().default(false),
  summary: SummaryStyle.default("brief"),
  /** Headings in the team's documents. The sections under them are read for every request. */
  alwaysRead: z.array(Text).optional(),
  /** `{ ownPolicy: [policy.md] }` keeps those documents from every case in which the fact `ownPolicy` is true. */
  leaveOut: z.record(z.string(), z.array(Text)).optional(),
});

export const Endpoint = z.strictObject({ baseUrl: Text, apiKey: z.string().optional() });
export type Endpoint = z.infer<typeof Endpoint>;

export const McpServer = z
  .strictObject({
    type: z.enum(["stdio", "http", "streamable-http"]).optional(),
    command: Text.optional(),
    args: z.array(z.coerce.string()).optional(),
    env: z.record(z.string(), z.coerce.string()).optional(),
    cwd: Text.optional(),
    url: Text.optional(),
    headers: Headers.optional(),
    /**
     * The server's tools that need a person's approval, in addition to those that the server itself marks as writing.
     */
    writes: z.array(Text).optional(),
  })
  .refine(({ command, url }) => !command !== !url, "needs either command, for a program to start, or url");
export type McpServer = z.infer<typeof McpServer>;

/** `team.yaml`. */
export const TeamFile = z.strictObject({
  ...TeamSettings.shape,
  tools: Text.optional(),
  /** The name of a zod object that the tools module exports. */
  facts: Text.optional(),
  mcpServers: z.record(Name, McpServer).default({}),
  endpoints: z.record(Name, Endpoint).default({}),
});
export type TeamFile = z.infer<typeof TeamFile>;

const SpecialistSettings = z.object({
  ...Shown,
  description: Text,
  examples: Texts,
  /** Words and phrases that send a request to this specialist. They are used only when routing is done by search. */
  keywords: z.array(Text).optional(),
  grounding: Texts,
  tools: Texts,
  documents: Texts,
  model: Text.optional(),
  endpoint: Text.optional(),
  critic: z.boolean().default(false),
  /** The peers whose opinions this specialist reviews. The default is every peer. */
  reviews: z.array(Text).optional(),
});

/** The front matter of a specialist's file. */
export const SpecialistFile = z.strictObject({
  ...SpecialistSettings.shape,
  /** The name of a zod object that the tools module exports. */
  output: Text.optional(),
  url: Text.optional(),
  headers: Headers.optional(),
});
export type SpecialistFile = z.infer<typeof SpecialistFile>;

/**
 * A `remote` specialist is an A2A agent on another server. Its address and headers may hold secrets, so they are left
 * out here.
 */
export const Specialist = z.object({
  name: Name,
  ...SpecialistSettings.shape,
  prompt: z.string(),
  remote: z.boolean(),
});
export type Specialist = z.infer<typeof Specialist>;

/**
 * A team as plain data with no secrets. Each turn stores one. `hashes` identifies the tools module and each document.
 */
export const TeamSnapshot = z.object({
  name: z.string(),
  ...TeamSettings.shape,
  facts: Fields.optional(),
  specialists: z.array(Specialist),
  hashes: z.record(z.string(), z.string()),
});
export type TeamSnapshot = z.infer<typeof TeamSnapshot>;

export { consultNode, verdictsOf } from "./team-names.ts";
