import { OWN_USES } from "../cases/batch/read-batch.ts";
import type { RowResult } from "../cases/batch/result-sheet.ts";
import type { Progress } from "../cases/batch/run-batch.ts";
import { wordFor } from "../cases/sheet-words.ts";
import type { Batch, BatchRow } from "../contracts/batch.ts";
import { failureOf } from "../contracts/can-retry.ts";
import type { Case } from "../contracts/case.ts";
import type { Audience } from "../contracts/labels.ts";
import type { Language } from "../contracts/language.ts";
import { explainFailure } from "../contracts/notices/failure-notices.ts";
import { CATALOGUE } from "../contracts/notices/notice.ts";
import { TURN_WORDS, typedName } from "../contracts/turn-words.ts";
import { plain } from "../model/plain.ts";
import { ENDINGS, BATCH_WORDS as WORDS } from "./batch-words.ts";
import { openScreen } from "./show-progress.ts";
import { errorColors, oneLine, printProgress, roughly } from "./terminal.ts";

/** The terminal shows only this many remarks. The result sheet has them all. */
const MAX_REMARKS_SHOWN = 20;

const nameOf = ({ row, title, request }: BatchRow, language: Language) =>
  `${WORDS.row(language, row)}${title || request ? ` (${oneLine(title ?? request, 30)})` : ""}`;

const failedLine = (row: BatchRow, problem: string, language: Language) =>
  `${errorColors.red("✗")} ${nameOf(row, language)}: ${plain(problem)}`;

/** Lists the counts that are not zero, as in "2 new, 1 refused". */
const listed = (counts: [(typeof ENDINGS)["done"], number][], language: Language) =>
  counts.flatMap(([words, count]) => (count ? words(language, count) : [])).join(", ");

/** Says how the sheet was understood. */
export function showColumns(name: string, batch: Batch, model: string | undefined, audience: Audience): string {
  const { columns, rows, unreadParts } = batch;
  const { language } = audience;
  const labelOf = (use: string) => {
    const own = OWN_USES.find((word) => word === use);
    return own ? wordFor(own, language) : typedName(audience, use);
  };
  const used = columns.flatMap(({ heading, use }) =>
    use ? (heading === labelOf(use) ? heading : WORDS.columnAs(language, { heading, use: labelOf(use) })) : [],
  );
  const unused = columns.flatMap(({ heading, use }) => (use || !heading ? [] : heading));
  const lines = [
    `${name}: ${WORDS.rows(language, rows.length)}`,
    `${WORDS.columnsRead(language)}: ${used.join(", ")}`,
    ...(unused.length ? [WORDS.columnsUnread(language, unused.join(", "))] : []),
    ...unreadParts.map((part) => `${WORDS.notRead(language)}: ${part}`),
    model ? `${WORDS.model(language)}: ${model}` : CATALOGUE.no_model(language),
  ];
  return plain(lines.join("\n"));
}

export function showSurvey(all: Progress[], due: Progress[], language: Language): string {
  const refused = all.filter(({ outcome }) => outcome.error);
  const resumed = due.filter(({ outcome }) => outcome.case).length;
  const plan = listed(
    [
      [WORDS.fresh, due.length - resumed],
      [WORDS.toFinish, resumed],
      [WORDS.finishedBefore, all.length - due.length - refused.length],
      [ENDINGS.refused, refused.length],
    ],
    language,
  );
  const lines = refused.map(({ row, outcome }) => failedLine(row, outcome.error ?? "", language));
  return ["", ...lines, WORDS.plan(language, plan), ...(due.length ? [""] : [])].join("\n");
}

/** Shows each row as it ends, with the time left. */
export async function showRows<Result>(
  total: number,
  language: Language,
  run: (onEnded: (progress: Progress, ended?: Case) => void) => Promise<Result>,
): Promise<Result> {
  const draw = await openScreen();
  const start = performance.now();
  let [done, answered] = [0, 0];

  function timeLeft(): string {
    if (!answered || done === total) return "";
    // Only answered rows set the pace. A refusal takes no time, and would make the rest look quick.
    const pace = (performance.now() - start) / answered;
    return WORDS.timeLeft(language, roughly(pace * (total - done), language));
  }

  function redraw(): void {
    const state = [WORDS.progress(language, { done, total }), timeLeft()].filter(Boolean).join(", ");
    draw?.(errorColors.dim(`${state}. ${WORDS.howToStop(language)}`));
  }

  if (total) redraw();
  try {
    return await run((progress, ended) => {
      done++;
      if (ended && ended.status !== "failed") answered++;
      const line = rowLine(progress, ended, language);
      if (!draw) return printProgress(`${done}/${total} ${line}${timeLeft() && ` [${timeLeft()}]`}`);
      draw.persist(line);
      redraw();
    });
  } finally {
    draw?.clear();
  }
}

function rowLine({ row, outcome }: Progress, ended: Case | undefined, language: Language): string {
  const turn = ended?.turns.at(-1);
  const failure = turn && failureOf(turn);
  const problem = outcome.error ?? (failure && explainFailure(failure, language));
  if (problem || !ended) return failedLine(row, problem ?? "", language);
  const { stance, settled } = turn?.recommendation ?? {};
  const advice =
    turn && stance
      ? `${typedName(turn, stance)}, ${TURN_WORDS[settled ? "settled" : "unsettled"](language)}`
      : wordFor(ended.status, language);
  const unread = turn?.attachments.filter(({ error }) => error).length;
  return `✓ ${nameOf(row, language)}: ${plain(advice)}${unread ? `; ${WORDS.filesUnread(language, unread)}` : ""}`;
}

export function showEnd(results: RowResult[], language: Language): string {
  const count = (holds: (result: RowResult) => unknown) => results.filter(holds).length;
  const remarks = results.flatMap(({ row, remarks }) => remarks.map((remark) => `${nameOf(row, language)}: ${remark}`));
  const hidden = remarks.length - MAX_REMARKS_SHOWN;
  const endings = listed(
    Object.entries(ENDINGS).map(([ending, words]) => [words, count(({ status }) => status === ending)]),
    language,
  );
  const advised = count(({ line }) => line.recommendation);
  const unfinished = count(
    ({ line, status }) =>
      status === "not_started" ||
      (line.problem && line.case && !line.decision && !["on_hold", "canceled"].includes(status)),
  );
  const lines = [
    "",
    ...remarks.slice(0, MAX_REMARKS_SHOWN),
    ...(hidden > 0 ? [WORDS.moreRemarks(language, hidden)] : []),
    `${WORDS.rows(language, results.length)}: ${endings}.`,
    ...(advised ? [WORDS.settled(language, { settled: count(({ line }) => line.settled), advised })] : []),
    ...(unfinished ? [WORDS.runAgain(language, unfinished)] : []),
    ...(count(({ status }) => status === "refused") ? [WORDS.correctRows(language)] : []),
  ];
  return plain(lines.join("\n"));
}
