import { z } from "zod";
import type { Language } from "./language.ts";

/** Names end up in node names, URLs and file names. */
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

/** How a team or a specialist is shown to people. A model reads neither. */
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
    /** The model answers this. */
    ask: Text.optional(),
    /** Or this tool does, in a finding's `answer`. */
    tool: Text.optional(),
    yes: Text.optional(),
    no: Text.optional(),
    /** With this, the model may also answer that the case does not say. */
    unknown: Text.optional(),
  })
  .refine(({ ask, tool }) => !ask !== !tool, "needs either ask, for the model to answer, or tool")
  .refine(({ yes, no, unknown }) => yes ?? no ?? unknown, "needs the stance that an answer leads to, as in no: deny");

/** How often the team's recommendation was right on a small model. Each report that such a model judges says so. */
const Measured = z
  .strictObject({
    model: Text,
    right: z.int().min(0),
    of: z.int().min(1),
    /** What the test cases were. */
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
  /** By the name of a stance, a fact, a fact's value, an output's field or a tool. `NAME.description` is a fact's hint. */
  labels: z.record(z.string(), Label).optional(),
  /** Asked in order, until an answer names a stance. If none does, the stance is the first of `stances`. */
  questions: z.array(Question).optional(),
  /** What the independent check reasons about before it takes its stance. Without it, the stance is asked for at once. */
  check: Text.optional(),
  measured: Measured.optional(),
  decision: z.boolean().default(false),
  summary: SummaryStyle.default("brief"),
  /** Headings in the team's documents. What stands under them is read for every request. */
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
    /** Its tools that wait for a person's approval, besides those that the server marks. */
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
  /** Words and phrases that send a request here. Only search routing reads them. */
  keywords: z.array(Text).optional(),
  grounding: Texts,
  tools: Texts,
  documents: Texts,
  model: Text.optional(),
  endpoint: Text.optional(),
  critic: z.boolean().default(false),
  /** Absent: every peer. */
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

/** `remote` is someone else's A2A agent. Its address and headers may hold secrets, so they are not kept here. */
export const Specialist = z.object({
  name: Name,
  ...SpecialistSettings.shape,
  prompt: z.string(),
  remote: z.boolean(),
});
export type Specialist = z.infer<typeof Specialist>;

/** A team as plain data with no secrets, which each turn keeps. `hashes` covers its tools module and documents. */
export const TeamSnapshot = z.object({
  name: z.string(),
  ...TeamSettings.shape,
  facts: Fields.optional(),
  specialists: z.array(Specialist),
  hashes: z.record(z.string(), z.string()),
});
export type TeamSnapshot = z.infer<typeof TeamSnapshot>;

export { consultNode, verdictsOf } from "./team-names.ts";
