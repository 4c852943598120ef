import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { findNumbers } from "../../checks/find-numbers.ts";
import type { Document } from "../../contracts/document.ts";
import { valuesOf } from "../../contracts/fact-values.ts";
import type { Fact, FactReading, Facts, FactValues, Statement, Understanding } from "../../contracts/facts.ts";
import { notice } from "../../contracts/notices/notice.ts";
import type { Notice } from "../../contracts/opinion.ts";
import { isRecord } from "../../model/find-json.ts";
import { type FindQuote, quotesIn } from "./find-quote.ts";

/** A request whose facts have not been read yet, with the files that came with it. */
export interface Unread {
  request: string;
  attachments: Document[];
}

/** The input from which a turn's facts are worked out. */
export interface Settling {
  schema: z.ZodObject;
  /** The facts as the previous turn left them. */
  before: Pick<Understanding, "facts" | "unreadFacts">;
  /** The requests that `before` was read from. */
  readRequests: string[];
  /** The requests that still have to be read, oldest first. */
  unread: Unread[];
  /** The facts that a person gave outright in this turn. */
  given: FactValues;
  date: string;
}

export const readingOf = (schema: z.ZodObject) => (schema.meta() ?? {}) as FactReading;

/**
 * Works out the facts after this turn's request. It starts from the previous turn's facts, applies what was read, and
 * then applies what a person gave. `replied` holds the model's unchecked statements, and if it is null, the team's
 * `readWithoutModel` reads instead. `calledFor` lists the specialists that the team's `agentsFor` names for the latest
 * request.
 */
export async function settleFacts(
  settling: Settling,
  replied: unknown[] | null,
): Promise<Required<Omit<Understanding, "searchTerms">> & { calledFor: string[] }> {
  const { schema, before, unread, given, date } = settling;
  const { resolve = (statements) => statements, readWithoutModel, agentsFor } = readingOf(schema);
  // A team's `resolve` knows the earlier facts, and decides by itself whether a follow-up adds to a list.
  const hasOwnResolve = readingOf(schema).resolve !== undefined;
  const facts: Facts = Object.fromEntries(Object.entries(before.facts).filter(([name]) => name in schema.shape));
  const unreadFacts = new Set(before.unreadFacts);
  const readingNotices: Notice[] = [];
  const readBefore = settling.readRequests.map(quotesIn);

  const take = (name: string, fact: Fact & { quote: string }) => {
    const old = facts[name];
    unreadFacts.delete(name);
    if (old?.by === "user") {
      // A quote from an earlier request does not override a person's correction, since those are the words that they
      // corrected.
      if (isDeepStrictEqual(old.value, fact.value) || readBefore.some((find) => find(fact.quote))) return;
      const change = { name, before: JSON.stringify(old.value), after: JSON.stringify(fact.value), quote: fact.quote };
      if (!Object.hasOwn(given, name)) readingNotices.push(notice("fact_changed", change));
    } else if (old && !hasOwnResolve && !Object.hasOwn(given, name) && losesItems(old.value, fact.value)) {
      const change = { name, before: JSON.stringify(old.value), after: JSON.stringify(fact.value) };
      readingNotices.push(notice("list_replaced", change));
    }
    facts[name] = fact;
  };

  const checked = replied && checkStatements(replied, settling, readBefore);
  for (const [index, message] of unread.entries()) {
    const context = { ...message, known: valuesOf(facts), date };
    const statements = (await (checked ? resolve(checked[index] ?? [], context) : readWithoutModel?.(context))) ?? [];
    for (const [name, field] of Object.entries(schema.shape)) {
      const all = statements.filter((statement) => statement[name] !== undefined);
      const stated = all.filter((statement) => !isDeepStrictEqual(statement[name], []));
      if (stated.length < all.length && facts[name]?.by !== "user") {
        delete facts[name];
        unreadFacts.delete(name);
      }
      const valid = stated.flatMap(({ quote, [name]: value }) => {
        const parsed = value === null ? undefined : field.safeParse(value).data;
        return parsed == null ? [] : [{ quote, value: parsed }];
      });
      const combined = combine(valid);
      const fact = Array.isArray(combined?.value) && !field.safeParse(combined.value).success ? undefined : combined;
      if (fact) take(name, { ...fact, by: checked ? "model" : "code" });
      // A list is marked unread if any of its statements was invalid. A single value needs only one valid statement.
      if (fact ? valid.length < stated.length && Array.isArray(fact.value) : stated.length > 0) unreadFacts.add(name);
      if (!checked && !readWithoutModel && !facts[name] && field.safeParse(undefined).data == null)
        unreadFacts.add(name);
    }
  }

  for (const [name, value] of Object.entries(given)) {
    unreadFacts.delete(name);
    if (value === null) delete facts[name];
    else facts[name] = { value, by: "user" };
  }
  const names = Object.keys(schema.shape);
  return {
    facts: Object.fromEntries(names.flatMap((name) => (facts[name] ? [[name, facts[name]]] : []))),
    unreadFacts: names.filter((name) => unreadFacts.has(name)),
    readingNotices,
    calledFor: agentsFor?.(checked?.at(-1) ?? []) ?? [],
  };
}

const losesItems = (before: unknown, after: unknown) =>
  Array.isArray(before) &&
  Array.isArray(after) &&
  before.some((item) => !after.some((kept) => isDeepStrictEqual(kept, item)));

/**
 * Combines the statements of one fact. Lists are joined. For any other value the last wins, since writers correct
 * themselves.
 */
function combine(stated: { quote: string; value: unknown }[]) {
  const last = stated.at(-1);
  if (!last || !Array.isArray(last.value)) return last;
  return {
    value: stated.flatMap(({ value }) => value),
    quote: [...new Set(stated.map(({ quote }) => quote))].join(" … "),
  };
}

/**
 * Sorts the model's statements by the unread request that each quotes. A statement gets the value null if its quote is
 * not found or its value is invalid. One that only quotes a request that was read before is dropped.
 */
function checkStatements(replied: unknown[], { schema, unread }: Settling, readBefore: FindQuote[]): Statement[][] {
  const { asked = schema, resolve } = readingOf(schema);
  const { shape } = asked;
  const texts = unread.map(({ request, attachments }) => [
    quotesIn(request),
    ...attachments.map(({ passages }) =>
      quotesIn(
        passages
          .slice(0, PASSAGES_READ)
          .map(({ text }) => text)
          .join("\n"),
      ),
    ),
  ]);
  const sorted: Statement[][] = unread.map(() => []);
  const distinct = new Map(replied.filter(isRecord).map((statement) => [JSON.stringify(statement), statement]));
  for (const { quote: words, ...values } of distinct.values()) {
    const written = typeof words === "string" ? words.trim() : "";
    const found = texts.map((own) => own.flatMap((find) => find(written) ?? [])[0]);
    const place = found.findLastIndex(Boolean);
    if (place < 0 && readBefore.some((find) => find(written))) continue;
    const quote = found[place] ?? written;
    for (const [name, value] of Object.entries(values)) {
      if (!Object.hasOwn(shape, name) || value === null || isDeepStrictEqual(value, [])) continue;
      const isValid = place >= 0 && shape[name].safeParse(value).success && (resolve || !contradicts(quote, value));
      sorted.at(place)?.push({ quote, [name]: isValid ? value : null });
    }
  }
  return sorted;
}

/**
 * Whether the quote contains numbers and the value has a different one. A team that has `resolve` checks this itself.
 */
function contradicts(quote: string, value: unknown): boolean {
  const stated = findNumbers(quote).map((number) => number.value);
  return (
    stated.length > 0 && [value].flat().some((item) => typeof item === "number" && !stated.includes(Math.abs(item)))
  );
}

/** The model sees at most this many passages of a file, so quotes are looked for only in those. */
export const PASSAGES_READ = 200;
