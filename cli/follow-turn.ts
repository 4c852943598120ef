import { fstatSync } from "node:fs";
import type { Cases, Started } from "../cases/cases.ts";
import { failureText } from "../contracts/notices/notice.ts";
import { verdictChoices } from "../contracts/turn-words.ts";
import { plain } from "../model/plain.ts";
import { AnswerPrinter, isWorthPrinting } from "./answer-printer.ts";
import { PROGRESS_WORDS as WORDS } from "./progress-words.ts";
import { reportError, reportFailure } from "./report-error.ts";
import { waitingLines } from "./show-actions.ts";
import { asArgument, correctionOf } from "./show-facts.ts";
import { showProgress } from "./show-progress.ts";
import {
  errorColors,
  INTERRUPTED,
  print,
  printJson,
  printProgress,
  seconds,
  showAnswer,
  showUsage,
} from "./terminal.ts";

/** Shows a turn and its answer as it runs. Ctrl-C cancels the case, and a second one ends the process. */
export async function followTurn(cases: Cases, started: Started, { json }: { json?: boolean }): Promise<void> {
  const { id } = started.case;
  let interrupted = false;
  const cancel = () => {
    interrupted = true;
    cases.cancel(id).catch(reportError);
  };
  process.once("SIGINT", cancel).once("SIGTERM", cancel);
  // Nobody reads a file while it is written, so a file gets the final answer and never any withdrawn text.
  const printer = json || fstatSync(process.stdout.fd).isFile() ? undefined : new AnswerPrinter();
  // A reader such as `head` may close the pipe in the middle of the turn, which must still finish and be stored.
  process.stdout.removeAllListeners("error").on("error", ({ code }) => {
    if (code !== "EPIPE") process.exitCode = 1;
  });
  await showProgress(started.case, cases.follow(id, { after: started.after }), printer);
  process.off("SIGINT", cancel).off("SIGTERM", cancel);

  const ended = await cases.get(id);
  const turn = ended.turns[started.turn];
  if (!turn) return;
  if (json) printJson(ended);
  else if (!printer?.hasBegun && isWorthPrinting(turn)) print(`${process.stdout.isTTY ? "\n" : ""}${showAnswer(turn)}`);

  if (turn.error) reportFailure({ ...turn.error, message: failureText(turn.error, turn) });
  if (interrupted) process.exitCode = INTERRUPTED;
  const took = seconds(Date.parse(turn.finishedAt ?? ended.updatedAt) - Date.parse(turn.startedAt), turn.language);
  const { language } = turn;
  const cost = turn.model ? `${turn.model}, ${showUsage(turn.usage, language)}` : WORDS.noModel(language);
  const next =
    ended.status === "awaiting_decision"
      ? `${WORDS.decide(language)}: plenum cases decide ${id} <${verdictChoices(turn).map(asArgument).join("|")}>`
      : turn.error || turn.tasks.some(({ output }) => output?.error)
        ? `${WORDS.retry(language)}: plenum cases resume ${id}`
        : `${WORDS.followUp(language)}: plenum ask --case ${id} "…"`;
  printProgress(
    errorColors.dim(
      plain(["", `${took}, ${cost}`, ...correctionOf(id, turn), ...waitingLines(ended), next].join("\n")),
    ),
  );
}
