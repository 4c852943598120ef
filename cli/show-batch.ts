import type { RowResult } from "../cases/batch/result-sheet.ts";
import type { Progress } from "../cases/batch/run-batch.ts";
import type { Batch, BatchRow } from "../contracts/batch.ts";
import { failureOf } from "../contracts/can-retry.ts";
import type { Case } from "../contracts/case.ts";
import { notice } from "../contracts/notices/notice.ts";
import { typedName } from "../contracts/turn-words.ts";
import { openScreen } from "./show-progress.ts";
import { errorColors, oneLine, plain, printProgress, roughly } from "./terminal.ts";

/** The terminal shows only this many remarks. The result sheet has them all. */
const MAX_REMARKS_SHOWN = 20;

const ENDINGS: Record<RowResult["status"], string> = {
  awaiting_decision: "awaiting a decision",
  done: "done",
  on_hold: "on hold",
  canceled: "canceled",
  running: "running",
  failed: "failed",
  refused: "refused",
  stopped: "stopped",
  not_started: "not started",
};

const counted = (count: number, noun: string) => `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
const listed = (counts: [number, string][]) =>
  counts.flatMap(([count, words]) => (count ? `${count.toLocaleString("en-US")} ${words}` : [])).join(", ");
const nameOf = ({ row, title, request }: BatchRow) =>
  `Row ${row}${title || request ? ` (${oneLine(title ?? request, 30)})` : ""}`;

/** Says how the sheet was understood. */
export function showColumns(name: string, { columns, rows, unreadParts }: Batch, model: string | undefined): string {
  const used = columns.flatMap(({ heading, use }) => (use ? (heading === use ? use : `${heading} as ${use}`) : []));
  const unused = columns.flatMap(({ heading, use }) => (use || !heading ? [] : heading));
  const lines = [
    `${name}: ${counted(rows.length, "row")}`,
    `Columns read: ${used.join(", ")}`,
    ...(unused.length ? [`Columns that the team does not see: ${unused.join(", ")} (--column gives one a use)`] : []),
    ...unreadParts.map((part) => `Not read: ${part}`),
    model ? `Model: ${model}` : notice("no_model").text,
  ];
  return plain(lines.join("\n"));
}

export function showSurvey(all: Progress[], due: Progress[]): string {
  const refused = all.filter(({ outcome }) => outcome.error);
  const resumed = due.filter(({ outcome }) => outcome.case).length;
  const plan = listed([
    [due.length - resumed, "new"],
    [resumed, "to finish"],
    [all.length - due.length - refused.length, "finished before"],
    [refused.length, "refused"],
  ]);
  const lines = refused.map(
    ({ row, outcome }) => `${errorColors.red("✗")} ${nameOf(row)}: ${plain(outcome.error ?? "")}`,
  );
  return ["", ...lines, `Rows: ${plan}.`, ...(due.length ? [""] : [])].join("\n");
}

/** Shows each row as it ends, with the time left. */
export async function showRows<Result>(
  total: number,
  run: (onEnded: (progress: Progress, ended?: Case) => void) => Promise<Result>,
): Promise<Result> {
  const draw = await openScreen();
  const start = performance.now();
  let [done, answered] = [0, 0];
  // Only answered rows set the pace. A refusal takes no time, and would make the rest look quick.
  const timeLeft = () =>
    answered && done < total ? `${roughly(((performance.now() - start) / answered) * (total - done))} left` : "";
  const redraw = () =>
    draw?.(
      errorColors.dim(
        `${[`${done} of ${total} done`, timeLeft()].filter(Boolean).join(", ")}. Ctrl-C stops, and the same command goes on later.`,
      ),
    );
  if (total) redraw();
  try {
    return await run((progress, ended) => {
      done++;
      if (ended && ended.status !== "failed") answered++;
      const line = rowLine(progress, ended);
      if (!draw) return printProgress(`${done}/${total} ${line}${timeLeft() && ` [${timeLeft()}]`}`);
      draw.persist(line);
      redraw();
    });
  } finally {
    draw?.clear();
  }
}

function rowLine({ row, outcome }: Progress, ended?: Case): string {
  const turn = ended?.turns.at(-1);
  const problem = outcome.error ?? (turn && failureOf(turn)?.message);
  if (problem || !ended) return `${errorColors.red("✗")} ${nameOf(row)}: ${plain(problem ?? "")}`;
  const { stance, settled } = turn?.recommendation ?? {};
  const advice =
    turn && stance ? `${typedName(turn, stance)}, ${settled ? "settled" : "not settled"}` : ENDINGS[ended.status];
  const unread = turn?.attachments.filter(({ error }) => error).length;
  return `✓ ${nameOf(row)}: ${plain(advice)}${unread ? `; ${counted(unread, "file")} not read` : ""}`;
}

export function showEnd(results: RowResult[]): string {
  const count = (holds: (result: RowResult) => unknown) => results.filter(holds).length;
  const remarks = results.flatMap(({ row, remarks }) => remarks.map((remark) => `${nameOf(row)}: ${remark}`));
  const hidden = remarks.length - MAX_REMARKS_SHOWN;
  const endings = Object.entries(ENDINGS).map(([ending, words]): [number, string] => [
    count(({ status }) => status === ending),
    words,
  ]);
  const advised = count(({ line }) => line.recommendation);
  const unfinished = count(
    ({ line, status }) =>
      status === "not_started" ||
      (line.problem && line.case && !line.decision && !["on_hold", "canceled"].includes(status)),
  );
  const lines = [
    "",
    ...remarks.slice(0, MAX_REMARKS_SHOWN),
    ...(hidden > 0 ? [`The results have ${counted(hidden, "more such remark")}.`] : []),
    `${counted(results.length, "row")}: ${listed(endings)}.`,
    ...(advised ? [`Settled: ${count(({ line }) => line.settled)} of ${counted(advised, "recommendation")}.`] : []),
    ...(unfinished ? [`Run the same command again to finish ${counted(unfinished, "row")}.`] : []),
    ...(count(({ status }) => status === "refused") ? ["Mend the refused rows, and run the same command again."] : []),
  ];
  return plain(lines.join("\n"));
}
