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
 * Protects a process that serves many cases from its tools. After this call, the tools of a team folder run in a child
 * process, and an error that any tool leaves uncaught fails only that tool's call. `onFault` is told of each such
 * error, since the call may have ended by then.
 */
export function containTools(onFault: Report): void {
  report = onFault;
}

export const areToolsContained = () => report !== undefined;

export const setRunnerApart = (tool: Tool, run: RunApart) => void runnersApart.set(tool, run);

/** `culprit` names the tool or the module that left the error uncaught. */
export function reportFault(culprit: string, cause: unknown): void {
  report?.(new Error(`${culprit} left an error uncaught: ${messageOf(cause)}`, { cause }));
}

/** `given` is the arguments as JSON, and `valid` is the result of parsing them with the tool's schema. */
export async function callContained(
  tool: Tool,
  { given, valid }: { given: unknown; valid: unknown },
  task: ToolTask,
): Promise<Finding[]> {
  if (!report) return tool.run(valid, task);
  const runApart = runnersApart.get(tool);
  // A program may give `ask` a context that holds live objects. Those cannot be sent to a child process, so the tool
  // runs here.
  if (runApart && isJson(task.context)) return runApart(tool, given, task);
  return runGuarded(tool, valid, task);
}

/** Runs a tool in this process. If it leaves an error uncaught before it returns, the call fails with that error. */
export const runGuarded = (tool: Tool, args: unknown, task: ToolTask) =>
  new Promise<Finding[]>((resolve, reject) => {
    const onFault = (error: unknown) => {
      reportFault(`The tool ${tool.name}`, error);
      reject(error);
    };
    // Node reports an unhandled rejection only after the tool has returned, so the result waits for one turn of the
    // event loop.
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
