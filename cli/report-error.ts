import { type Failure, PlenumError, statusOf, toFailure } from "../contracts/errors.ts";
import { errorColors, plain, printProgress } from "./terminal.ts";

/** Says what went wrong, and sets the exit status that goes with it. */
export function reportFailure({ code, message }: Failure): void {
  printProgress(`${errorColors.red("plenum:")} ${plain(message)}`);
  process.exitCode = statusOf(code).exit;
}

/** Only a fault of Plenum's own gets a stack trace. */
export function reportError(error: unknown): void {
  const failure = toFailure(error);
  reportFailure(
    error instanceof Error && !(error instanceof PlenumError)
      ? { ...failure, message: error.stack ?? failure.message }
      : failure,
  );
}
