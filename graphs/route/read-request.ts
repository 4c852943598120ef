import { fitPrompt } from "../../agents/fit-prompt.ts";
import { paragraphs } from "../../agents/prompt-parts.ts";
import type { Route, TurnPlan } from "../../contracts/case.ts";
import type { Document } from "../../contracts/document.ts";
import { PlenumError } from "../../contracts/errors.ts";
import type { Understanding } from "../../contracts/facts.ts";
import { notice } from "../../contracts/notices/notice.ts";
import type { Specialist } from "../../contracts/team.ts";
import { countTokens } from "../../model/count-tokens.ts";
import type { Model, ModelRequest } from "../../model/model.ts";
import type { Team } from "../../team-files/team.ts";
import type { EarlierTurn } from "../recall.ts";
import {
  askedFields,
  openingMessages,
  type Questions,
  replySchema,
  showEarlier,
  showHint,
  showRequest,
  statementsIn,
} from "./reading-prompt.ts";
import { routeBySearch } from "./search/route-by-search.ts";
import { searchTermsPart } from "./search-terms.ts";
import { PASSAGES_READ, readingOf, type Settling, settleFacts, type Unread } from "./settle-facts.ts";

const TOKENS_PER_NAME = 30;
const SEARCH_TOKENS = 80;
/** Worked examples are dropped until the instructions and examples take at most this share of the prompt's room. */
const OPENING_SHARE = 0.8;
/** How many earlier requests the model reads as background. */
const EARLIER_REQUESTS = 2;
/** The model sees this much of an attachment that it does not read, to learn its subject. */
const SUBJECT_CHARACTERS = 300;
/** How many tokens of all attachments together the model reads, when it looks for facts or only for search terms. */
const ATTACHMENT_TOKENS = { facts: 3000, search: 800 };
/** A file that is too long to read whole is seldom a description of the case, so only this much of it is read. */
const LONG_FILE_TOKENS = 800;

interface Reading {
  team: Team;
  plan: TurnPlan;
  earlier: EarlierTurn[];
  attachments: Document[];
  model: Model | null;
  call: Pick<ModelRequest, "caller" | "config" | "signal" | "onUsage">;
}

/**
 * Reads a request's route, facts and search terms in at most one model call. The route lists agents in the team's
 * order, and is empty if the request is not for this team. `understanding` is null for a team that needs neither facts
 * nor search terms.
 */
export async function readRequest(reading: Reading): Promise<{ route: Route; understanding: Understanding | null }> {
  const { team, plan, earlier, attachments, model } = reading;
  const authors = plan.team.specialists.filter(({ critic }) => !critic);
  const settling = team.resources.facts && whatToSettle(reading, team.resources.facts);
  const before = earlier.at(-1);
  // A request that is only sent again with a corrected fact keeps its route and its search terms.
  const repeated = settling?.unread.length === 0 && before?.agents.length ? before : null;
  const questions = {
    description: plan.team.description,
    authors: repeated || plan.options.only || plan.team.route === "all" ? null : authors,
    facts: settling && hasFactsToRead(settling) ? settling.schema : null,
    search: repeated ? null : model && searchTermsPart({ team, attachments, window: await model.window() }),
  };
  const isAsked = model && (questions.authors || questions.facts || questions.search);
  const reply = isAsked ? await askModel(reading, model, questions, settling?.unread ?? []) : null;
  const route = routeOf(reading, authors, repeated && model ? repeated.agents : reply?.agents);
  const searchTerms = (repeated ?? reply)?.searchTerms?.trim();
  const terms = searchTerms ? { searchTerms } : null;
  if (!settling) return { route, understanding: terms && { facts: {}, ...terms } };

  const { calledFor, ...understanding } = await settleFacts(settling, questions.facts ? (reply?.facts ?? null) : []);
  const { facts, readingNotices } = understanding;
  const kept = Object.keys(facts).filter((name) => facts[name] === settling.before.facts[name]);
  if (reply?.partlyRead.length) readingNotices.push(notice("facts_from_part", { files: reply.partlyRead }));
  if (questions.facts && !reply) {
    if (model) readingNotices.push(notice("facts_by_code.invalid_reply"));
    else if (kept.length) readingNotices.push(notice("facts_by_code.follow_up", { names: kept }));
  }
  if (route.by === "model") route.agents = routeOf(reading, authors, [...route.agents, ...calledFor]).agents;
  // A follow-up that only changes a fact, such as "It will rain", goes to the specialists who answered before.
  if (before && route.by === "model" && route.agents.length === 0 && kept.length < Object.keys(facts).length) {
    route.agents = routeOf(reading, authors, before.agents).agents;
  }
  return { route, understanding: { ...understanding, ...terms } };
}

function whatToSettle({ plan, earlier, attachments }: Reading, schema: Settling["schema"]): Settling {
  // Messages from a chat's history, and turns that failed early, have no facts yet. Their requests are read in this
  // turn.
  const lastRead = earlier.findLastIndex(({ facts, unreadFacts }) => unreadFacts || Object.keys(facts).length > 0);
  const requests = earlier.map(({ request }) => request);
  const given = plan.options.facts ?? {};
  const isNew = ({ name }: Document) => lastRead < 0 || plan.attachments.some((added) => added.name === name);
  const added = attachments.filter(isNew);
  // A request that is sent again with a corrected fact is not read again, or "cut it by 20%" would be applied twice.
  const isCorrection = Object.keys(given).length > 0 && earlier[lastRead]?.request === plan.request && !added.length;
  return {
    schema,
    before: earlier[lastRead] ?? { facts: {} },
    readRequests: requests.slice(0, lastRead + 1),
    unread: [
      ...requests.slice(lastRead + 1).map((request) => ({ request, attachments: [] })),
      ...(isCorrection ? [] : [{ request: plan.request, attachments: added }]),
    ],
    given,
    date: plan.date,
  };
}

const hasFactsToRead = ({ schema, unread, given }: Settling) =>
  unread.length > 0 && Object.keys(schema.shape).some((name) => !Object.hasOwn(given, name));

function routeOf({ plan, earlier, attachments }: Reading, authors: Specialist[], chosen?: string[]): Route {
  const names = authors.map(({ name }) => name);
  const inOrder = (some: string[]) => names.filter((name) => some.includes(name));
  if (plan.options.only) return { agents: plan.options.only, by: "user" };
  if (plan.team.route === "all") return { agents: names, by: "all" };
  if (chosen) return { agents: inOrder(chosen), by: "model" };

  const byRequest = routeBySearch(authors, plan.request);
  if (byRequest.length) return { agents: byRequest, by: "search" };
  // A request that names no subject is taken to continue the previous turn, or else to be about its attachments.
  const before = earlier.at(-1);
  const subject = before?.request ?? attachments.map(showSubject).join("\n");
  return { agents: before?.agents.length ? inOrder(before.agents) : routeBySearch(authors, subject), by: "search" };
}

const showSubject = ({ name, passages }: Document) =>
  `${name}: ${passages[0]?.text.slice(0, SUBJECT_CHARACTERS) ?? ""}`;

/** Returns null if the model gives no valid reply. Any other failure is thrown. */
async function askModel(reading: Reading, model: Model, questions: Questions, unread: Unread[]) {
  const { plan, earlier, attachments, call } = reading;
  const { authors, facts, search } = questions;
  const forFacts = facts ? unread.flatMap((message) => message.attachments) : [];
  const files = search && !facts ? attachments : forFacts;
  const unreadEarlier = facts ? unread.length - 1 : 0;
  const passages = passagesToRead(files, facts ? ATTACHMENT_TOKENS.facts : ATTACHMENT_TOKENS.search);
  const pieces = [
    ...earlier.slice(-Math.max(EARLIER_REQUESTS, unreadEarlier)).map(({ request }, index, { length }) => ({
      text: length - index <= unreadEarlier ? showRequest(request) : showEarlier(request),
      rank: -index,
    })),
    ...attachments
      .filter((file) => !files.includes(file))
      .map((file) => ({ text: `Attached: ${showSubject(file)}`, rank: 0 })),
    ...passages,
  ];
  const today = facts && JSON.stringify(askedFields(facts)).includes('"format":"date') && `Today is ${plan.date}.`;
  const requests = unread.map(({ request }) => request).join("\n");
  const mentions = facts && readingOf(facts).mentions?.(requests);
  const hint = showHint(authors, plan.request);
  let shown = pieces;
  try {
    const reply = await model.choose({
      ...call,
      schema: replySchema(questions, mentions ?? {}),
      maxTokens:
        TOKENS_PER_NAME * ((authors?.length ?? 0) + 1) +
        (facts ? model.maxOutputTokens : 0) +
        (search ? SEARCH_TOKENS : 0),
      prompt(room) {
        const opening = openingMessages(questions, room * OPENING_SHARE);
        const fitted = fitPrompt(room, pieces, (some) => [
          ...opening,
          {
            role: "user",
            content: paragraphs(today, ...some.map(({ text }) => text), showRequest(plan.request), hint),
          },
        ]);
        shown = fitted.shown;
        return fitted.messages;
      },
    });
    const read = passages.filter((passage) => shown.includes(passage));
    const isWhole = (file: Document) => read.filter((passage) => passage.file === file).length === file.passages.length;
    return {
      ...reply,
      facts: statementsIn(reply.facts),
      partlyRead: forFacts.filter((file) => !isWhole(file)).map(({ name }) => name),
    };
  } catch (error) {
    if (error instanceof PlenumError && error.code === "model_invalid_reply") return null;
    throw error;
  }
}

/** Takes about the same amount from the start of every file, so that a long table cannot crowd out a short report. */
function passagesToRead(files: Document[], tokens: number) {
  const passages = files.flatMap((file) => {
    let depth = 0;
    const own = file.passages.slice(0, PASSAGES_READ).map(({ text }, index) => {
      const passage = {
        file,
        text: index ? text : `File ${file.name}:\n${text}`,
        rank: depth + 1,
        size: countTokens(text),
      };
      depth += passage.size;
      return passage;
    });
    return depth > tokens ? own.filter(({ rank }) => rank <= LONG_FILE_TOKENS) : own;
  });
  let left = tokens;
  const kept = passages
    .toSorted((a, b) => a.rank - b.rank)
    .filter(({ size }) => {
      left -= size;
      return left >= 0;
    });
  return passages.filter((passage) => kept.includes(passage));
}
