import stringWidth from "string-width";
import { applyCaseEvent } from "../contracts/apply-event.ts";
import type { Case, Turn } from "../contracts/case.ts";
import type { ReadProgress } from "../contracts/document.ts";
import type { CaseEvent } from "../contracts/event.ts";
import { labelFor, roleTitle } from "../contracts/labels.ts";
import type { Language } from "../contracts/language.ts";
import type { Task } from "../contracts/task.ts";
import { TURN_WORDS } from "../contracts/turn-words.ts";
import { plain } from "../model/plain.ts";
import type { AnswerPrinter } from "./answer-printer.ts";
import { PROGRESS_WORDS as WORDS } from "./progress-words.ts";
import { factLines } from "./show-facts.ts";
import { errorColors as colors, printProgress, seconds } from "./terminal.ts";

const FRAME_MS = 80;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

/** Gives a function that redraws lines on stderr, or null if stderr is not a terminal. */
export const openScreen = async () =>
  process.stderr.isTTY ? (await import("log-update")).createLogUpdate(process.stderr, { showCursor: true }) : null;

const spinner = () => colors.cyan(SPINNER[Math.floor(Date.now() / FRAME_MS) % SPINNER.length]);

export const readingLine = (progress: ReadProgress, language?: Language) =>
  plain(WORDS.readingFile(language, progress));

/** Shows on stderr which file `read` is at, and its page. */
export async function showReading<Result>(
  language: Language,
  read: (onProgress: (progress: ReadProgress) => void) => Promise<Result>,
): Promise<Result> {
  const draw = await openScreen();
  let line = "";
  const timer = draw ? setInterval(() => line && draw(`${spinner()} ${line}`), FRAME_MS) : undefined;
  try {
    return await read((progress) => {
      const previous = line;
      line = readingLine(progress, language);
      if (!draw && line !== previous) printProgress(line);
    });
  } finally {
    clearInterval(timer);
    draw?.clear();
  }
}

/**
 * Shows a case's events on stderr until they end: lines that redraw on a terminal, else one line for each step. With
 * `answer`, the answer is printed on stdout as it is written.
 */
export async function showProgress(
  started: Case,
  events: AsyncIterable<{ event: CaseEvent }>,
  answer?: AnswerPrinter,
): Promise<void> {
  let current = started;
  const draw = await openScreen();
  // A pipe often leads to the same screen or log as stderr, where progress would land in the middle of a sentence.
  const mustWait = () => answer?.hasBegun && !process.stdout.isTTY;
  const waiting: string[] = [];
  const redraw = () => {
    const turn = current.turns.at(-1);
    if (!mustWait()) draw?.(answer?.hasBegun ? `${answer.openLine}\n\n${frame(turn)}` : frame(turn));
  };
  const timer = draw ? setInterval(redraw, FRAME_MS) : undefined;
  try {
    for await (const { event } of events) {
      current = applyCaseEvent(current, event);
      const turn = current.turns.at(-1);
      if (!turn) continue;
      // The facts stay above the lines that redraw.
      const line = (!draw || event.type === "facts.read") && stepLine(turn, event);
      if (line && mustWait()) waiting.push(line);
      else if (line) (draw?.persist ?? printProgress)(line);
      const text = answer?.next(turn, event);
      if (!text) continue;
      draw?.clear();
      process.stdout.write(text);
      redraw();
    }
  } finally {
    clearInterval(timer);
    draw?.clear();
    if (answer?.hasBegun) process.stdout.write(answer.end());
    for (const line of waiting) printProgress(line);
    draw?.((answer?.hasBegun ? "\n" : "") + frame(current.turns.at(-1)));
    draw?.done();
  }
}

export function stepLine(turn: Turn, event: CaseEvent): string | undefined {
  const { language } = turn;
  if (event.type === "facts.read") return factLines(turn).join("\n");
  if (event.type === "route.decided") return routeLine(turn);
  if (event.type === "summary.started") return `${TURN_WORDS.summary(language)}: ${WORDS.writing(language)}`;
  const task = "taskId" in event && turn.tasks.find(({ id }) => id === event.taskId);
  if (!task) return undefined;
  if (event.type === "tool.called") {
    const { tool, error } = event.call;
    return plain(`${labelOf(turn, task)}: ${labelFor(turn, tool)}${error ? ` ${WORDS.failed(language)}` : ""}`);
  }
  return ["task.started", "task.indexing", "task.finished"].includes(event.type)
    ? `${labelOf(turn, task)}: ${stateOf(turn, task)}`
    : undefined;
}

function frame(turn: Turn | undefined): string {
  if (!turn) return "";
  // Green is kept for a settled recommendation: a finished task may well be wrong.
  const mark = (done: boolean, failed: boolean) => (done ? (failed ? colors.red("✗") : "✓") : spinner());
  const rows = turn.tasks.map((task) => [
    mark(task.output !== null, Boolean(task.output?.error)),
    labelOf(turn, task),
    stateOf(turn, task),
    task.live?.text,
  ]);
  const summary = turn.summarizing;
  if (summary)
    rows.push([
      mark(summary.finished, summary.error !== null),
      TURN_WORDS.summary(turn.language),
      summary.finished ? "" : WORDS.writing(turn.language),
      summary.finished ? "" : summary.text,
    ]);
  const width = Math.max(0, ...rows.map(([, label = ""]) => stringWidth(label)));
  const lines = rows.map(([sign, label = "", state = "", text = ""]) => {
    const columns = process.stderr.columns - width - stringWidth(state) - 8;
    // Half the room, since Japanese and Korean characters are two columns wide.
    const room = Math.floor(columns / (/[^\0-\u2fff]/.test(text) ? 2 : 1));
    const tail = room > 0 ? plain(text.slice(-room)).replace(/\s+/g, " ") : "";
    return `${sign} ${label}${" ".repeat(width - stringWidth(label))}  ${state}  ${colors.dim(tail)}`.trimEnd();
  });
  return [
    `${mark(turn.route !== null || turn.finishedAt !== null, turn.route === null)} ${routeLine(turn)}`,
    ...lines,
  ].join("\n");
}

function routeLine(turn: Turn): string {
  const { route, language } = turn;
  if (!route) return WORDS.routing(language);
  return plain(WORDS.routed(language, { ...route, agents: route.agents.map((agent) => roleTitle(turn, agent)) }));
}

function labelOf(turn: Turn, { agent, kind, round }: Task): string {
  const role = plain(roleTitle(turn, agent));
  return kind === "draft" ? role : WORDS[kind](turn.language, { role, round });
}

function stateOf(turn: Turn, { output, live, toolCalls, kind, startedAt, finishedAt }: Task): string {
  const { language } = turn;
  if (live?.queued) return WORDS.queued(language);
  if (live?.indexing) {
    const { file, done, total } = live.indexing;
    return plain(`${WORDS.indexing(language, file)}: ${Math.floor((100 * done) / total)}%`);
  }
  if (!output) {
    const state = live?.text ? "writing" : kind === "critique" ? "reviewing" : toolCalls.length ? "reading" : "started";
    return WORDS[state](language);
  }
  if (output.error) return WORDS.failed(language);
  const parts = [
    WORDS.done(language, seconds(Date.parse(finishedAt ?? startedAt) - Date.parse(startedAt), language)),
    output.opinion?.stance && labelFor(turn, output.opinion.stance),
    output.reply?.action === "hold" && WORDS.holds(language),
    ...output.critiques.map(({ to, verdict }) => TURN_WORDS.verdict(language, { to: roleTitle(turn, to), verdict })),
  ];
  return plain(parts.filter(Boolean).join(", "));
}
