// Cases as the rows of a sheet: the results of a batch, and the export of a list.
import { failureOf } from "../contracts/can-retry.ts";
import type { Case, CaseInfo } from "../contracts/case.ts";
import type { CaseQuery } from "../contracts/case-requests.ts";
import { PlenumError } from "../contracts/errors.ts";
import { labelFor, roleTitle, showValue, titleOf } from "../contracts/labels.ts";
import type { Language } from "../contracts/language.ts";
import { flagText, noticeText } from "../contracts/notices/notice.ts";
import { FLAG_KINDS } from "../contracts/opinion.ts";
import { withoutCitations } from "../contracts/without-citations.ts";
import { isRecord } from "../model/find-json.ts";
import type { Cases } from "./cases.ts";
import { eachCase, readOneOfMany } from "./each-case.ts";
import { type Word, wordFor } from "./sheet-words.ts";
import type { Sheet, Value } from "./write-sheet.ts";

export interface SheetSettings {
  /** Where people open the console. */
  consoleUrl: string;
  language?: Language;
  signal?: AbortSignal;
}

/** One row. `stances` and `outputs` are by heading, since each team has its own. */
export type Line = Partial<Record<Word, Value>> & { stances?: Record<string, Value>; outputs?: Record<string, Value> };

const ADVICE: Word[] = ["status", "recommendation", "settled"];
const REST: Word[] = [
  "summary",
  "doubts",
  "flags",
  "attention",
  "waiting_actions",
  "decision",
  "amount",
  "decided_by",
  "note",
  "assignee",
  "problem",
  "case",
  "link",
];

/** Every case that the query finds, newest first. */
export async function listSheet(cases: Cases, query: CaseQuery, settings: SheetSettings): Promise<Sheet> {
  const lines: Line[] = [];
  for await (const info of eachCase(cases, query, settings.signal)) {
    const current = await readOneOfMany(cases, info.id);
    if (!(current instanceof PlenumError)) lines.push(lineOf(current, settings));
    else if (current.code !== "not_found") lines.push({ ...infoLine(info, settings), problem: current.message });
  }
  return sheetOf(["title", "team", "opened"], lines, settings.language);
}

/** The columns in `first` lead, and those that every sheet has follow. */
export function sheetOf(first: Word[], lines: Line[], language: Language | undefined): Sheet {
  const fixed = (words: Word[]) =>
    words.map((word) => ({ heading: wordFor(word, language), of: (line: Line) => line[word] }));
  const varying = (key: "stances" | "outputs") =>
    [...new Set(lines.flatMap((line) => Object.keys(line[key] ?? {})))].map((heading) => ({
      heading,
      of: (line: Line) => line[key]?.[heading],
    }));
  const columns = [...fixed([...first, ...ADVICE]), ...varying("stances"), ...varying("outputs"), ...fixed(REST)];
  return {
    headings: columns.map(({ heading }) => heading),
    rows: lines.map((line) => columns.map(({ of }) => of(line))),
  };
}

function infoLine(
  { id, title, team, status, assignee, createdAt, waitingActions }: CaseInfo,
  { consoleUrl, language }: SheetSettings,
): Line {
  return {
    title,
    team,
    // Sweden writes times as YYYY-MM-DD hh:mm:ss.
    opened: new Date(createdAt).toLocaleString("sv-SE"),
    status: wordFor(status, language),
    waiting_actions: waitingActions || null,
    assignee,
    case: id,
    link: new URL(`${consoleUrl.replace(/\/+$/, "")}/#/cases/${id}`),
  };
}

/** Makes a case's row from its latest turn. So a case that was followed up after a decision shows no decision. */
export function lineOf(current: Case, settings: SheetSettings): Line {
  const turn = current.turns.at(-1);
  if (!turn) return infoLine(current, settings);
  const { language } = settings;
  const { team, opinions, recommendation, decision } = turn;
  // Sentences stay in the case's own language unless another is asked for.
  const audience = { team, language: language ?? turn.language };
  const label = (name: string) => (language ? labelFor(audience, name) : name);
  // A specialist that was given only a title has a generated name, so its title is shown instead.
  const isTitled = (name: string) =>
    team.specialists.some((each) => each.name === name && typeof each.title === "string");
  const role = (name: string) => (language || isTitled(name) ? roleTitle(audience, name) : name);
  const doubts = turn.doubtNotices?.map((doubt) => noticeText(doubt, audience)) ?? recommendation?.doubts ?? [];
  const flagged = [...opinions, { agent: wordFor("summary", language), flags: turn.summarizing?.flags ?? [] }];
  const attention = turn.attention
    .filter(({ kind }) => !FLAG_KINDS.some((flag) => flag === kind))
    .map((notice) => noticeText(notice, audience));
  const stances = team.stances.length ? opinions : [];
  const worded = (value: unknown) => (language && typeof value === "string" ? showValue(audience, value) : value);
  const outputs = opinions.flatMap(({ agent, output }) =>
    Object.entries(isRecord(output) ? output : {})
      // The stance has a column already.
      .filter(([field]) => field !== "stance" || stances.length === 0)
      .map(([field, value]) => [
        `${role(agent)}${language ? ": " : "."}${label(field)}`,
        cellOf(Array.isArray(value) ? value.map(worded) : worded(value)),
      ]),
  );
  return {
    ...infoLine(current, settings),
    team:
      language || typeof team.title === "string" ? titleOf({ ...team, name: current.team }, language) : current.team,
    recommendation: recommendation?.stance && label(recommendation.stance),
    settled: recommendation?.settled,
    stances: Object.fromEntries(
      stances.map(({ agent, stance }) => [`${role(agent)} ${wordFor("stance", language)}`, stance && label(stance)]),
    ),
    outputs: Object.fromEntries(outputs),
    summary: asPlainText(turn.summary ?? opinions.flatMap(({ text }) => text || []).join("\n\n")),
    doubts: doubts.join("\n"),
    flags: flagged
      .flatMap(({ agent, flags }) => flags.map((flag) => `${role(agent)}: ${flagText(flag, audience)}`))
      .join("\n"),
    attention: attention.filter((text) => !doubts.includes(text)).join("\n"),
    decision: decision && label(decision.verdict),
    amount: decision?.amount,
    decided_by: decision?.by,
    note: decision?.note,
    problem: failureOf(turn)?.message,
  };
}

/** A cell shows Markdown's marks as they are, and has no evidence to cite. */
const asPlainText = (markdown: string) =>
  withoutCitations(markdown)
    .replace(/\*\*([^*\n]+)\*\*/g, "$1")
    .replace(/^- (?!\P{L}*\d)/gmu, "• ");

function cellOf(value: unknown): Value {
  if (value === null || typeof value !== "object") return value as Value;
  const isPlainList = Array.isArray(value) && value.every((item) => typeof item !== "object");
  return isPlainList ? value.join("\n") : JSON.stringify(value);
}
