import { messageOf } from "../../contracts/errors.ts";

/** One line of the report. A warning means that Plenum still works. */
export interface Check {
  result: "ok" | "warn" | "FAIL";
  name: string;
  detail: string;
}

type Outcome = Omit<Check, "name">;

export const ok = (detail: string): Outcome => ({ result: "ok", detail });
export const warn = (detail: string): Outcome => ({ result: "warn", detail });
export const fail = (detail: string): Outcome => ({ result: "FAIL", detail });

/** Runs one check. The check fails if `run` throws or runs out of time. */
export async function check(
  name: string,
  run: (signal: AbortSignal) => Outcome | Promise<Outcome>,
  seconds = 180,
): Promise<Check> {
  const signal = AbortSignal.timeout(seconds * 1000);
  try {
    return { name, ...(await run(signal)) };
  } catch (error) {
    return {
      name,
      ...fail(signal.aborted ? `No answer in ${seconds} s. Look at the server's log.` : messageOf(error)),
    };
  }
}
