import { AsyncResource } from "node:async_hooks";
import { existsSync } from "node:fs";
import PQueue from "p-queue";
import type { Finding } from "../contracts/opinion.ts";
import { catchFaults } from "../tools/catch-faults.ts";
import { areToolsContained, reportFault, setRunnerApart } from "../tools/contain-tools.ts";
import type { Tool, ToolTask } from "../tools/tool.ts";
import type { ToolsExports } from "./evaluate-tools.ts";
import { CutShort, ToolsProcess, type ToolsSource } from "./tools-process.ts";

/** The most processes for one module. A new one is started only when a blocking call holds up the previous one. */
const MAX_PROCESSES = 8;
const REMEMBER_STALL_MS = 60_000;
/** A load that failed sooner than this costs little to try again, and its cause may have passed. */
const STALL_MS = 10_000;

/**
 * The version of each module that was used last, by path. Only that version keeps its process while it has no calls.
 */
const latest = new Map<string, ToolsRunner>();
/**
 * The modules that recently failed to finish loading, by path. Without this, each request would wait for the deadline
 * again.
 */
const stalled = new Map<string, { source: string; error: Error; until: number }>();
const retries = new PQueue({ concurrency: 4 });

/**
 * Returns the tools and zod objects that a team's module exports. After `containTools`, a child process loads the
 * module first, and later runs its tools. The module is then loaded here too, because a schema holds functions and
 * cannot be sent.
 */
export async function importTools(path: string, source: string, where: string): Promise<ToolsExports> {
  const { cannotLoad, evaluateTools } = await import("./evaluate-tools.ts");
  const module = { path, source, where };
  const runner = new ToolsRunner(module);
  let exports: ToolsExports;
  if (areToolsContained()) {
    const known = stalled.get(path);
    if (known?.source === source && known.until > Date.now()) throw known.error;
    const startedAt = Date.now();
    await runner.freeProcess().catch((cause) => {
      if (!(cause instanceof CutShort)) throw cause;
      const error = cannotLoad(where, cause.message);
      if (Date.now() - startedAt > STALL_MS)
        stalled.set(path, { source, error, until: Date.now() + REMEMBER_STALL_MS });
      throw error;
    });
    const onFault = (error: unknown) => reportFault(where, error);
    exports = await catchFaults(onFault, () => evaluateTools(module));
  } else exports = await evaluateTools(module);
  for (const tool of exports.tools) setRunnerApart(tool, runner.call);
  return exports;
}

/** Runs a module's calls in one process, where they share its state, and replaces a process that blocks or ends. */
class ToolsRunner {
  /** A call is sent only once the one before it has proved not to block. */
  readonly #sending = new PQueue({ concurrency: 1 });
  readonly #processes = new Set<ToolsProcess>();
  #current: ToolsProcess | undefined;

  constructor(private readonly module: ToolsSource) {}

  call = async (tool: Tool, args: unknown, given: ToolTask): Promise<Finding[]> => {
    // The child's `read` request arrives outside the caller's async context, so it is bound to keep it in the caller's
    // trace.
    const task = { ...given, read: AsyncResource.bind(given.read) };
    try {
      const sent = await this.#sending.add(async () => {
        task.signal.throwIfAborted();
        return (await this.freeProcess()).send(tool.name, args, task);
      });
      return await sent.result;
    } catch (error) {
      const mayRepeat = error instanceof CutShort && error.hadCompany && !tool.writes;
      if (!mayRepeat) throw error;
      return retries.add(() => this.#callAlone(tool, args, task));
    }
  };

  async freeProcess(): Promise<ToolsProcess> {
    if (!this.#current || !(await this.#current.isFree())) {
      this.#current?.retire();
      if (this.#processes.size >= MAX_PROCESSES) await Promise.race([...this.#processes].map(({ ended }) => ended));
      const started = await ToolsProcess.start(this.module);
      this.#processes.add(started);
      void started.ended.then(() => this.#processes.delete(started));
      this.#current = started;
    }
    this.#retireOthers();
    return this.#current;
  }

  /**
   * Repeats a call in a process of its own. Of the calls that were cut short together, only the guilty one will fail
   * again.
   */
  async #callAlone(tool: Tool, args: unknown, task: ToolTask): Promise<Finding[]> {
    task.signal.throwIfAborted();
    const own = await ToolsProcess.start(this.module);
    return own
      .send(tool.name, args, task)
      .then(({ result }) => result)
      .finally(() => own.retire());
  }

  /** Stops the processes of this module's other versions, and those of teams that were moved or deleted. */
  #retireOthers(): void {
    if (latest.get(this.module.path) === this) return;
    for (const [path, runner] of latest) {
      if (path !== this.module.path && existsSync(path)) continue;
      void runner.#sending.onIdle().then(() => runner.#current?.retire());
      latest.delete(path);
    }
    latest.set(this.module.path, this);
  }
}
