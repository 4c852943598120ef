import { type ChildProcess, fork } from "node:child_process";
import { addAbortListener } from "node:events";
import { join } from "node:path";
import { z } from "zod";
import type { Document, Passage } from "../contracts/document.ts";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import type { Finding } from "../contracts/opinion.ts";
import { PACKAGE_ROOT } from "../documents/package-root.ts";
import { reportFault } from "../tools/contain-tools.ts";
import type { ReadOptions, ToolTask } from "../tools/tool.ts";

const LOAD_SECONDS = 20;
/** On an overloaded machine, a module gets up to this many times as long to load. */
const MAX_SLOWDOWN = 15;
/** If a process takes longer than this to answer a ping, a tool is blocking it. */
const ANSWER_MS = 2000;
/** How long one call may hold up the others that are under way. */
const BLOCK_SECONDS = 20;
const PASSAGES_PER_MESSAGE = 500;

/** `where` names the module in errors. */
export interface ToolsSource {
  path: string;
  source: string;
  where: string;
}

type PlainTask = Omit<ToolTask, "signal" | "attachments" | "read">;

/** The messages to the child. A file is sent once, in pieces, and calls then refer to it by number. */
export type Request =
  | ({ type: "load" } & ToolsSource)
  | { type: "ping" }
  | { type: "cpuTime" }
  | { type: "file"; file: number; info: Omit<Document, "passages"> }
  | { type: "passages"; file: number; passages: Passage[] }
  | { type: "forget"; file: number }
  | { type: "call"; tool: string; args: unknown; files: number[]; task: PlainTask }
  | { type: "read"; read: number; value?: unknown; error?: string }
  | { type: "abort"; call: number; reason: unknown };

type Answer = { id: number; json?: string; error?: string };
/** A tool has called `task.read`. */
type Reading = {
  read: number;
  call: number;
  schema: z.core.JSONSchema.JSONSchema;
  question: string;
  options?: ReadOptions;
};
export type Reply = Answer | Reading | { fault: Error };

/**
 * The process ended during a call. `hadCompany` is true if other calls were running too, since any of them may be the
 * cause.
 */
export class CutShort extends Error {
  constructor(
    message: string,
    readonly hadCompany: boolean,
  ) {
    super(message);
  }
}

interface Asked {
  type: Request["type"];
  task?: Pick<ToolTask, "signal" | "read">;
  resolve(json?: string): void;
  reject(error: Error): void;
}

/** One child process that has loaded a tools module. The child's side is in tools-host.ts. */
export class ToolsProcess {
  readonly ended: Promise<void>;
  readonly #child: ChildProcess;
  readonly #asked = new Map<number, Asked>();
  readonly #files = new WeakMap<Document, number>();
  readonly #unusedFiles = new FinalizationRegistry<number>((file) => this.#tell({ type: "forget", file }));
  #lastId = 0;
  #isRetired = false;
  #causeOfEnd: string | undefined;

  /** Throws `bad_team` if the module fails to load, and `CutShort` if it ends its process or takes too long. */
  static async start(module: ToolsSource): Promise<ToolsProcess> {
    const started = new ToolsProcess(module.where);
    const forkedAt = performance.now();
    let timer: NodeJS.Timeout | undefined;
    try {
      // Starting the process is much the same work as loading a module. If that took five times its CPU time by the
      // clock, the machine is busy, and the module gets five times as long. A limit on CPU time alone would never stop a
      // module that waits.
      const cpuMs = Number(await started.#ask({ type: "cpuTime" }));
      const slowdown = Math.min(Math.max(1, (performance.now() - forkedAt) / cpuMs), MAX_SLOWDOWN);
      const seconds = Math.round(LOAD_SECONDS * slowdown);
      const late =
        `it was still loading after ${seconds} s. Move slow work from its top level into a tool. ` +
        "If there is none, the machine may be overloaded: try again in a minute.";
      timer = setTimeout(() => started.#end(late), seconds * 1000);
      await started.#ask({ type: "load", ...module });
      return started;
    } catch (error) {
      started.retire();
      throw error instanceof CutShort ? error : new PlenumError("bad_team", messageOf(error));
    } finally {
      clearTimeout(timer);
    }
  }

  private constructor(where: string) {
    // What tools print goes to stderr, since stdout may carry a protocol.
    this.#child = fork(join(PACKAGE_ROOT, "dist/team-files/tools-host.js"), {
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", 2, 2, "ipc"],
    });
    this.#child.on("message", (reply: Reply) => {
      if ("fault" in reply) reportFault(where, reply.fault);
      else if ("read" in reply) void this.#read(reply);
      else this.#settle(reply);
    });
    this.#child.on("error", ({ message }) => this.#end(`its process could not start (${message}).`));
    const watch = setInterval(() => this.#endIfCallsAreHeldUp(), ANSWER_MS).unref();
    this.ended = new Promise((resolve) =>
      this.#child.on("close", (status, signal) => {
        clearInterval(watch);
        // Node aborts when its heap is full, and the system kills the process that has used up its memory.
        const hint = signal === "SIGABRT" || signal === "SIGKILL" ? ", most likely by running out of memory" : "";
        this.#end(`it ended the process that ran it (${signal ?? `status ${status}`})${hint}.`);
        resolve();
      }),
    );
  }

  /** Whether a call that is sent now would start at once. */
  isFree = async () => !this.#isRetired && (await this.#answersWithin(ANSWER_MS));

  /** Resolves once the call is sent, so that the caller knows when it may send the next. */
  async send(tool: string, args: unknown, { signal, attachments, read, ...task }: ToolTask) {
    const files: number[] = [];
    for (const document of attachments) files.push(this.#files.get(document) ?? (await this.#sendFile(document)));
    signal.throwIfAborted();
    const reply = this.#ask({ type: "call", tool, args, files, task }, { signal, read });
    const call = this.#lastId;
    const listener = addAbortListener(signal, async () => {
      this.#tell({ type: "abort", call, reason: signal.reason });
      if (!(await this.isFree())) this.retire();
    });
    const result = reply.then((json = "null"): Finding[] => JSON.parse(json));
    return { result: result.finally(() => listener[Symbol.dispose]()) };
  }

  /** Ends the process as soon as nobody waits for one of its calls. */
  retire(): void {
    this.#isRetired = true;
    if (this.#calls().every(({ task }) => task?.signal.aborted)) this.#end("its process was stopped.", true);
  }

  async #sendFile(document: Document): Promise<number> {
    const { passages, ...info } = document;
    const file = ++this.#lastId;
    await this.#ask({ type: "file", file, info });
    for (let from = 0; from < passages.length; from += PASSAGES_PER_MESSAGE) {
      await this.#ask({ type: "passages", file, passages: passages.slice(from, from + PASSAGES_PER_MESSAGE) });
    }
    this.#files.set(document, file);
    this.#unusedFiles.register(document, file);
    return file;
  }

  async #read({ read, call, schema, question, options }: Reading): Promise<void> {
    try {
      // The schema is also set as metadata, so that it reaches the model exactly as the tool wrote it.
      const value = await this.#asked.get(call)?.task?.read(z.fromJSONSchema(schema).meta(schema), question, options);
      this.#tell({ type: "read", read, value });
    } catch (error) {
      this.#tell({ type: "read", read, error: messageOf(error) });
    }
  }

  #calls = () => [...this.#asked.values()].filter(({ type }) => type === "call");

  async #endIfCallsAreHeldUp(): Promise<void> {
    if (this.#calls().length < 2 || (await this.#answersWithin(BLOCK_SECONDS * 1000))) return;
    this.#end(`its process was blocked for ${BLOCK_SECONDS} s.`);
  }

  #answersWithin(ms: number): Promise<boolean> {
    return new Promise((resolve) => {
      // If this process was the busy one, the reply has arrived unread. `setImmediate` lets it be read first.
      const timer = setTimeout(() => setImmediate(resolve, false), ms);
      this.#ask({ type: "ping" })
        .then(() => resolve(true))
        .catch(() => resolve(false))
        .finally(() => clearTimeout(timer));
    });
  }

  #tell = (request: Request) => void this.#ask(request).catch(() => {});

  #ask(request: Request, task?: Asked["task"]): Promise<string | undefined> {
    return new Promise((resolve, reject) => {
      if (this.#causeOfEnd) return reject(new CutShort(this.#causeOfEnd, true));
      const id = ++this.#lastId;
      // A send error is ignored. It means that the process has ended, and `#end` then fails every open request.
      this.#child.send({ id, ...request }, () => {});
      this.#asked.set(id, { type: request.type, task, resolve, reject });
      this.#stayAliveWhileAsking();
    });
  }

  #settle({ id, json, error }: Answer): void {
    const asked = this.#asked.get(id);
    this.#asked.delete(id);
    if (error === undefined) asked?.resolve(json);
    else asked?.reject(new Error(error));
    this.#stayAliveWhileAsking();
    if (this.#isRetired) this.retire();
  }

  #stayAliveWhileAsking(): void {
    for (const handle of [this.#child, this.#child.channel]) handle?.[this.#asked.size ? "ref" : "unref"]();
  }

  #end(cause: string, hadCompany = this.#calls().length > 1): void {
    this.#causeOfEnd ??= cause;
    this.#child.kill("SIGKILL");
    for (const { type, reject } of this.#asked.values()) reject(new CutShort(cause, hadCompany || type !== "call"));
    this.#asked.clear();
  }
}
