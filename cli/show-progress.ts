import { applyCaseEvent } from "../contracts/apply-event.ts";
import type { Case, Turn } from "../contracts/case.ts";
import type { ReadProgress } from "../contracts/document.ts";
import type { CaseEvent } from "../contracts/event.ts";
import type { Task } from "../contracts/task.ts";
import { factLines } from "./show-facts.ts";
import { errorColors as colors, plain, printProgress, seconds } from "./terminal.ts";

const FRAME_MS = 80;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

/** Null where stderr is no terminal. */
const openScreen = async () =>
  process.stderr.isTTY ? (await import("log-update")).createLogUpdate(process.stderr, { showCursor: true }) : null;

const spinner = () => colors.cyan(SPINNER[Math.floor(Date.now() / FRAME_MS) % SPINNER.length]);

export const readingLine = ({ file, done, total }: ReadProgress) =>
  plain(`reading ${file}${total > 1 ? `: ${done} of ${total} pages` : ""}`);

/** Shows on stderr which file `read` is at, and its page. */
export async function showReading<Result>(
  read: (onProgress: (progress: ReadProgress) => void) => Promise<Result>,
): Promise<Result> {
  const draw = await openScreen();
  let line = "";
  const timer = draw ? setInterval(() => line && draw(`${spinner()} ${line}`), FRAME_MS) : undefined;
  try {
    return await read((progress) => {
      const previous = line;
      line = readingLine(progress);
      if (!draw && line !== previous) printProgress(line);
    });
  } finally {
    clearInterval(timer);
    draw?.clear();
  }
}

/** Shows a case's events on stderr until they end: lines that redraw on a terminal, else one line for each step. */
export async function showProgress(started: Case, events: AsyncIterable<{ event: CaseEvent }>): Promise<void> {
  let current = started;
  const draw = await openScreen();
  const redraw = () => draw?.(frame(current.turns.at(-1)));
  const timer = draw ? setInterval(redraw, FRAME_MS) : undefined;
  try {
    for await (const { event } of events) {
      current = applyCaseEvent(current, event);
      const turn = current.turns.at(-1);
      // The facts stay above the lines that redraw.
      const line = turn && (!draw || event.type === "facts.read") && stepLine(turn, event);
      if (line) (draw?.persist ?? printProgress)(line);
    }
  } finally {
    clearInterval(timer);
    redraw();
    draw?.done();
  }
}

export function stepLine(turn: Turn, event: CaseEvent): string | undefined {
  if (event.type === "facts.read") return factLines(turn).join("\n");
  if (event.type === "route.decided") return routeLine(turn);
  const task = "taskId" in event && turn.tasks.find(({ id }) => id === event.taskId);
  if (!task) return event.type === "summary.started" ? "summary: writing" : undefined;
  if (event.type === "tool.called")
    return plain(`${labelOf(task)}: ${event.call.tool}${event.call.error ? " failed" : ""}`);
  return ["task.started", "task.indexing", "task.finished"].includes(event.type)
    ? `${labelOf(task)}: ${stateOf(task)}`
    : undefined;
}

function frame(turn: Turn | undefined): string {
  if (!turn) return "";
  // Green is kept for a settled recommendation: a finished task may well be wrong.
  const mark = (done: boolean, failed: boolean) => (done ? (failed ? colors.red("✗") : "✓") : spinner());
  const rows = turn.tasks.map((task) => [
    mark(task.output !== null, Boolean(task.output?.error)),
    labelOf(task),
    stateOf(task),
    task.live?.text,
  ]);
  const summary = turn.summarizing;
  if (summary)
    rows.push([
      mark(summary.finished, summary.error !== null),
      "summary",
      summary.finished ? "" : "writing",
      summary.finished ? "" : summary.text,
    ]);
  const width = Math.max(0, ...rows.map(([, label = ""]) => label.length));
  const lines = rows.map(([sign, label = "", state = "", text = ""]) => {
    // Half the room, since Japanese and Korean characters are two columns wide.
    const room = Math.floor((process.stderr.columns - width - state.length - 8) / (/[^\0-\u2fff]/.test(text) ? 2 : 1));
    const tail = room > 0 ? plain(text.slice(-room)).replace(/\s+/g, " ") : "";
    return `${sign} ${label.padEnd(width)}  ${state}  ${colors.dim(tail)}`.trimEnd();
  });
  return [
    `${mark(turn.route !== null || turn.finishedAt !== null, turn.route === null)} ${routeLine(turn)}`,
    ...lines,
  ].join("\n");
}

const routeLine = ({ route }: Turn) =>
  route ? `route (${route.by}): ${route.agents.join(", ") || "nobody fits"}` : "route";

const labelOf = ({ agent, kind, round }: Task) =>
  kind === "draft" ? agent : `${agent}, ${kind === "critique" ? "review" : "revision"} ${round}`;

function stateOf({ output, live, toolCalls, kind, startedAt, finishedAt }: Task): string {
  if (live?.queued) return "queued";
  if (live?.indexing)
    return plain(`indexing ${live.indexing.file}: ${Math.floor((100 * live.indexing.done) / live.indexing.total)}%`);
  if (!output)
    return live?.text ? "writing" : kind === "critique" ? "reviewing" : toolCalls.length ? "reading" : "started";
  if (output.error) return "failed";
  const verdicts = output.critiques.map(
    ({ to, verdict }) => `${verdict === "agree" ? "agrees with" : "objects to"} ${to}`,
  );
  const took = `done in ${seconds(Date.parse(finishedAt ?? startedAt) - Date.parse(startedAt))}`;
  return plain(
    [took, output.opinion?.stance, output.reply?.action === "hold" && "holds", ...verdicts].filter(Boolean).join(", "),
  );
}
