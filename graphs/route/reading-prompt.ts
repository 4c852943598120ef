import { LRUCache } from "lru-cache";
import { z } from "zod";
import { paragraphs, section } from "../../agents/prompt-parts.ts";
import type { Mentions } from "../../contracts/facts.ts";
import type { Specialist } from "../../contracts/team.ts";
import { countMessageTokens } from "../../model/count-tokens.ts";
import { isRecord } from "../../model/find-json.ts";
import type { Message } from "../../model/model.ts";
import { routeBySearch } from "./search/route-by-search.ts";
import type { searchTermsPart } from "./search-terms.ts";
import { readingOf } from "./settle-facts.ts";

/** The model sees this many of each specialist's examples. An example longer than `EXAMPLE_CHARACTERS` is skipped. */
const EXAMPLES_EACH = 4;
const EXAMPLE_CHARACTERS = 120;
const MAX_STATEMENTS = 24;

/** What the model is asked about a request. A part that the team does not need is null. */
export interface Questions {
  description: string;
  authors: Specialist[] | null;
  facts: z.ZodObject | null;
  search: ReturnType<typeof searchTermsPart>;
}

type JsonSchema = z.core.JSONSchema.JSONSchema;

const askedBySchema = new WeakMap<z.ZodObject, [string, JsonSchema][]>();

/** Lists the fields that the model may fill in, each as its name and its JSON schema. */
export function askedFields(facts: z.ZodObject): [string, JsonSchema][] {
  const known = askedBySchema.get(facts);
  if (known) return known;
  const { properties = {} } = z.toJSONSchema(readingOf(facts).asked ?? facts, {
    io: "input",
    unrepresentable: "any",
    override: ({ jsonSchema }) => {
      if (jsonSchema.properties) jsonSchema.additionalProperties = false;
    },
  });
  const fields = Object.entries(properties as Record<string, JsonSchema>);
  askedBySchema.set(facts, fields);
  return fields;
}

/**
 * The schema of the model's reply. The model lists only the facts that are stated, each after its quote, which keeps
 * the reply short. The server's grammar enforces their types, but zod accepts anything here: facts are validated later,
 * one by one, so that one bad fact does not fail the whole reply.
 */
export function replySchema({ authors, facts, search }: Questions, mentions: Mentions) {
  const names = authors?.map(({ name }) => name) ?? [];
  const anyOf = (facts ? askedFields(facts) : []).map(([name, { description: _, ...field }]) => ({
    type: "object",
    properties: { quote: { type: "string" }, [name]: field },
    required: ["quote", name],
    additionalProperties: false,
  }));
  const list = z.array(z.unknown().meta({ anyOf })).meta({ maxItems: MAX_STATEMENTS }).default([]);
  return z.object({
    ...(authors && { agents: z.array(z.enum(names)).meta({ maxItems: names.length }) }),
    ...(facts && { facts: readingOf(facts).form ? formSchema(facts, mentions) : list }),
    ...(search && { searchTerms: search.field.default("") }),
  }) as z.ZodType<{ agents?: string[]; facts?: unknown; searchTerms?: string }>;
}

function formSchema(facts: z.ZodObject, mentions: Mentions) {
  const objectOf = (fields: [string, object][]) => {
    const properties = Object.fromEntries(fields);
    return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
  };
  const fields = askedFields(facts).flatMap(([name, { description: _, ...field }]): [string, object][] => {
    const found = mentions[name]?.slice(0, MAX_STATEMENTS);
    if (!found) return [[name, field]];
    return found.length ? [[name, objectOf(found.map((words) => [words, field]))]] : [];
  });
  return z.unknown().meta(objectOf(fields)).default([]);
}

/** Converts a reply's facts to statements, whether the model listed them or filled in a form. */
export function statementsIn(facts: unknown): unknown[] {
  if (!isRecord(facts)) return Array.isArray(facts) ? facts : [];
  return Object.entries(facts).flatMap(([name, value]): unknown[] => {
    if (Array.isArray(value)) return value.map((item) => ({ quote: item?.quote, [name]: [item] }));
    if (isRecord(value)) return Object.entries(value).map(([quote, label]) => ({ quote, [name]: label }));
    return value ? [{ quote: value, [name]: value }] : [];
  });
}

export const showEarlier = (request: string) => `Earlier request, already answered: ${request}`;
export const showRequest = (request: string) => `Request: ${request}`;

/**
 * A small model often passes over the second thing that a request asks for, so it is told where the specialists' keywords
 * point. A team without keywords gets no hint, because the model would follow a guess that is worse than its own.
 */
export function showHint(authors: Specialist[] | null, request: string): string {
  const names = authors?.some(({ keywords }) => keywords?.length) ? routeBySearch(authors, request) : [];
  return names.length ? `Keywords suggest: ${names.join(", ")}` : "";
}

/** The instructions and worked examples. They are the same for every request, so a server's prefix cache holds them. */
export function openingMessages(questions: Questions, tokens: number): Message[] {
  const { description, authors, facts, search } = questions;
  const isForm = facts && readingOf(facts).form;
  // A team's own worked examples already show who is asked what.
  const examplesEach = facts && readingOf(facts).examples?.some(({ agents }) => agents) ? 0 : EXAMPLES_EACH;
  const reply = [
    authors && '"agents":[names]',
    facts && (isForm ? '"facts":{fact:words}' : '"facts":[{"quote":words,fact:value}]'),
    search && '"searchTerms":words',
  ].filter(Boolean);
  const system = paragraphs(
    `You read requests for a team, and never answer them. The team: ${description}`,
    authors &&
      section(
        "Specialists",
        authors.map((author) => showSpecialist(author, examplesEach)),
      ),
    authors &&
      'In "agents", name the one specialist for each thing that the request asks for, in the order asked. If it asks for nothing that they cover, name none.',
    facts &&
      section(
        "Facts",
        askedFields(facts).map(([name, field]) =>
          [`- ${name} (${showType(field)})`, field.description].filter(Boolean).join(": "),
        ),
      ),
    facts &&
      (isForm
        ? 'In "facts", copy the words of the request or its files that state each fact, exactly as they are written. Leave null or empty what is not stated.'
        : 'In "facts", list each fact that the request or its files state, in the order of the text. For each, copy the few words that state it into "quote", exactly as they are written. Leave out what is not stated.'),
    search?.instruction,
    `Reply in JSON: {${reply.join(",")}}`,
  );
  const examples = workedExamples(questions);
  const hints = hintsFor(authors, examples);
  const messages: Message[] = [
    { role: "system", content: system },
    ...examples.flatMap(({ request, earlier, ...reply }, at): Message[] => [
      {
        role: "user",
        content: paragraphs(earlier && showEarlier(earlier), showRequest(request), hints[at]),
      },
      { role: "assistant", content: JSON.stringify(reply) },
    ]),
  ];
  while (messages.length > 1 && countMessageTokens(messages) > tokens) messages.splice(-2);
  return messages;
}

const exampleHints = new LRUCache<string, string[]>({ max: 32 });

/** Every request has the same examples. They are kept by content, because each stored turn has its own copy of its team. */
function hintsFor(authors: Specialist[] | null, examples: Example[]): string[] {
  const requests = examples.map(({ request }) => request);
  const key = JSON.stringify([authors, requests]);
  const hints = exampleHints.get(key) ?? requests.map((request) => showHint(authors, request));
  exampleHints.set(key, hints);
  return hints;
}

const shortExamples = ({ examples }: Specialist) => examples.filter(({ length }) => length <= EXAMPLE_CHARACTERS);

function showSpecialist(author: Specialist, count: number): string {
  const examples = shortExamples(author).slice(0, count);
  return [`- ${author.name}: ${author.description}`, ...examples.map((example) => `"${example}"`)].join(" ");
}

function showType(field: JsonSchema): string {
  const { anyOf, items, properties, format, type = "any" } = field;
  if (anyOf) return anyOf.map(showType).join(" or ");
  if (field.enum) return field.enum.join("|");
  if (items) return `list of ${showType(items as JsonSchema)}`;
  if (!properties) return format === "date" ? "YYYY-MM-DD" : String(type);
  const parts = Object.entries(properties as Record<string, JsonSchema>).map(
    ([name, part]) =>
      `${name}${name === "quote" ? "" : `: ${showType(part)}`}${part.description ? ` (${part.description})` : ""}`,
  );
  return `{${parts.join(", ")}}`;
}

type Example = { request: string; earlier?: string; agents?: string[]; facts?: unknown; searchTerms?: object };

/**
 * Returns the team's own worked examples, or makes some from its specialists' examples. Without any, a small model
 * names nearly every specialist.
 */
function workedExamples({ authors, facts, search }: Questions): Example[] {
  if (facts) {
    return (readingOf(facts).examples ?? []).map(({ request, earlier, agents, facts, searchTerms }) => ({
      request,
      earlier,
      ...(authors && { agents: agents ?? routeBySearch(authors, request) }),
      facts,
      searchTerms: search?.inExample(searchTerms),
    }));
  }
  if (!authors) return [];
  // The examples name specialists out of the team's order and seldom name neighbours. Otherwise a small model just
  // copies the team's list.
  const example = (...places: number[]) => {
    const needed = [...new Set(places.flatMap((place) => authors[place % authors.length] ?? []))];
    const requests = needed.map((author) => {
      const examples = shortExamples(author);
      return examples[(EXAMPLES_EACH + places.length - 1) % examples.length] ?? `(something for ${author.name})`;
    });
    return { request: requests.join(" ") || "(on another subject)", agents: needed.map(({ name }) => name) };
  };
  const examples = [example(0), example(5, 1), example(), example(3), example(6, 2, 4), example(4)];
  return [...new Map(examples.map((each) => [each.request, each])).values()];
}
