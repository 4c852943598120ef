import { type Failure, PlenumError, statusOf, toFailure } from "../contracts/errors.ts";
import type { Language } from "../contracts/language.ts";
import { explainFailure } from "../contracts/notices/failure-notices.ts";
import { plain } from "../model/plain.ts";
import { errorColors, printProgress } from "./terminal.ts";

/** Says what went wrong, and sets the exit status that goes with it. */
export function reportFailure({ code, message }: Failure): void {
  printProgress(`${errorColors.red("plenum:")} ${plain(message)}`);
  process.exitCode = statusOf(code).exit;
}

/** Reports what a command threw. Only a bug in Plenum gets a stack trace. */
export function reportError(error: unknown): void {
  const failure = toFailure(error);
  const isBug = error instanceof Error && !(error instanceof PlenumError);
  reportFailure({ ...failure, message: (isBug && error.stack) || failure.message });
}

/** Throws an error again, with its cause in the reader's language. */
export function rethrowIn(language: Language | undefined, error: unknown): never {
  throw error instanceof PlenumError ? new PlenumError(error.code, explainFailure(error, language)) : error;
}
