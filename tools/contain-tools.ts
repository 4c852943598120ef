import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../contracts/errors.ts";
import type { Finding } from "../contracts/opinion.ts";
import { catchFaults } from "./catch-faults.ts";
import type { Tool, ToolTask } from "./tool.ts";

type Report = (error: Error) => void;
type RunApart = (tool: Tool, args: unknown, task: ToolTask) => Promise<Finding[]>;

let report: Report | undefined;
const runnersApart = new WeakMap<Tool, RunApart>();

/**
 * For a process that serves many cases. From now on, the tools of a team folder run in a child process, and an error that
 * any tool leaves uncaught fails only its call. `onFault` hears of each such error, since its call may be over by then.
 */
export function containTools(onFault: Report): void {
  report = onFault;
}

export const areToolsContained = () => report !== undefined;

export const setRunnerApart = (tool: Tool, run: RunApart) => void runnersApart.set(tool, run);

/** `culprit` is a tool or a module. */
export function reportFault(culprit: string, cause: unknown): void {
  report?.(new Error(`${culprit} left an error uncaught: ${messageOf(cause)}`, { cause }));
}

/** `given` is the arguments as JSON, and `valid` is what the tool's schema made of them. */
export async function callContained(
  tool: Tool,
  { given, valid }: { given: unknown; valid: unknown },
  task: ToolTask,
): Promise<Finding[]> {
  if (!report) return tool.run(valid, task);
  const runApart = runnersApart.get(tool);
  // A program may give `ask` a context of live objects, which cannot leave this process.
  if (runApart && isJson(task.context)) return runApart(tool, given, task);
  return runGuarded(tool, valid, task);
}

/** An error that the tool leaves uncaught before it returns is the call's failure. */
export const runGuarded = (tool: Tool, args: unknown, task: ToolTask) =>
  new Promise<Finding[]>((resolve, reject) => {
    const onFault = (error: unknown) => {
      reportFault(`The tool ${tool.name}`, error);
      reject(error);
    };
    // A promise that was rejected and never awaited is noticed only after the tool has returned.
    const resolveSoon = (findings: Finding[]) => setImmediate(resolve, findings);
    catchFaults(onFault, async () => tool.run(args, task)).then(resolveSoon, reject);
  });

function isJson(value: unknown): boolean {
  try {
    return value === undefined || isDeepStrictEqual(JSON.parse(JSON.stringify(value)), value);
  } catch {
    return false;
  }
}
