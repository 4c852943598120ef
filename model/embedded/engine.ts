import { type ChildProcess, fork } from "node:child_process";
import { EventEmitter, on } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type ErrorCode, PlenumError } from "../../contracts/errors.ts";
import type { ChatRequest } from "../connection.ts";
import { type Environment, readOptionalNumber } from "../settings.ts";
import { type ChosenModel, chooseModel, DEFAULT_MODEL } from "./choose-model.ts";
import { type DownloadProgress, downloadModel } from "./download.ts";
import { checkMemory, MEMORY_REMEDY } from "./memory.ts";

/** The most requests that are worked on at once. */
export const MAX_SEQUENCES = 4;
const USUAL_WINDOW = 8192;
const MAX_LAST_WORDS = 300;

interface EngineSettings {
  window: number;
  /** If this is undefined, the engine uses as many threads as there are idle cores. */
  threads: number | undefined;
  seed: number | undefined;
}

/** What the engine's process is started with. */
export interface Setup extends EngineSettings {
  name: string;
  file: string;
  sequences: number;
  /** What to do if the file is damaged. */
  remedy: string;
  /** A private folder for the states of sequences. */
  scratch: string;
}

export interface EngineFacts {
  window: number;
  parameters: number;
  sequences: number;
  threads: number;
  gpu: string | false;
}

export type Job = Pick<ChatRequest, "messages" | "tools" | "schema" | "cap" | "temperature">;

/** A message to the engine's process. Without `job`, it cancels the job that has this id. */
export type Order = { id: number; job?: Job };

export type Report =
  | { type: "ready"; facts: EngineFacts }
  /** A batch of some job's prompt has been read. */
  | { type: "reading" }
  | { type: "text"; text: string }
  | { type: "done"; finish: "stop" | "length"; inputTokens: number; cachedTokens: number; outputTokens: number }
  | { type: "failed"; code: ErrorCode; message: string };

/** Engines are shared by model and settings, since each one holds the weights in memory. */
const engines = new Map<string, Engine>();

/** The engine that the settings ask for, if they ask for one. Nothing is downloaded or loaded until it is started. */
export function engineFor(env: Environment): Engine | undefined {
  const model = chooseModel(env);
  if (!model) return undefined;
  const settings = {
    window: readOptionalNumber(env, "PLENUM_CONTEXT_TOKENS", USUAL_WINDOW) ?? USUAL_WINDOW,
    threads: readOptionalNumber(env, "PLENUM_THREADS", 4),
    seed: readOptionalNumber(env, "PLENUM_SEED", 1),
  };
  const key = JSON.stringify([model.download ? model.download.folder : model.file, settings]);
  const engine = engines.get(key) ?? new Engine(model, settings);
  engines.set(key, engine);
  return engine;
}

/**
 * Runs llama.cpp in a process of its own, so that neither its work nor a crash can hold up a server. That process
 * keeps this one alive only while it has work, and ends with it.
 */
export class Engine {
  /** The count of the model's weights, once it has been loaded. */
  parameters: number | undefined;
  #starting: Promise<EngineFacts> | undefined;
  #child: ChildProcess | undefined;
  /** Each report is an event that is named by its job's id. Loading is job 0. */
  readonly #reports = new EventEmitter();
  #lastId = 0;

  constructor(
    readonly model: ChosenModel,
    private readonly settings: EngineSettings,
  ) {}

  /** Downloads the model if it must, and loads it. After a failure or a crash, the next call tries again. */
  start(onProgress?: (progress: DownloadProgress) => void): Promise<EngineFacts> {
    this.#starting ??= this.#launch(onProgress).catch((error) => {
      this.#starting = undefined;
      throw error;
    });
    return this.#starting;
  }

  async *run(job: Job, signal: AbortSignal): AsyncGenerator<Report> {
    await this.start();
    signal.throwIfAborted();
    const id = ++this.#lastId;
    this.#send({ id, job });
    yield* this.#follow(id, signal);
  }

  /** Frees the model's memory. The process clears its files away and ends when it loses its channel. */
  stop(): void {
    if (this.#child?.connected) this.#child.disconnect();
    this.#child = this.#starting = undefined;
  }

  async #launch(onProgress?: (progress: DownloadProgress) => void): Promise<EngineFacts> {
    const { model } = this;
    const { name, download } = model;
    if (download && name === DEFAULT_MODEL.name) checkMemory(name, DEFAULT_MODEL.memoryBytes);
    const file = model.download ? await downloadModel(model.download, onProgress) : model.file;
    const remedy = download
      ? `Delete the folder ${download.folder}, and it will be downloaded again.`
      : "Get the file again, or set PLENUM_MODEL to another.";
    this.#fork({ ...this.settings, name, file, remedy, sequences: MAX_SEQUENCES });
    try {
      for await (const report of this.#follow(0)) {
        if (report.type !== "ready") continue;
        this.parameters = report.facts.parameters;
        return report.facts;
      }
      throw new Error("The embedded engine did not say that it was ready.");
    } catch (error) {
      this.stop();
      throw error;
    }
  }

  #fork(setup: Omit<Setup, "scratch">): void {
    const scratch = mkdtempSync(join(tmpdir(), "plenum-engine-"));
    // The child always runs the built file, even when this module runs from its source.
    const root = dirname(createRequire(import.meta.url).resolve("plenum-agents/package.json"));
    const child = fork(join(root, "dist/model/embedded/engine-process.js"), [JSON.stringify({ ...setup, scratch })], {
      execArgv: [],
      // node-llama-cpp cannot be imported if this is anything but true or false.
      env: { ...process.env, CI: undefined },
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.#child = child;
    let lastWords = "";
    child.stderr?.on("data", (text) => {
      lastWords = (lastWords + text).slice(-MAX_LAST_WORDS);
    });
    child.on("message", ({ id, ...report }: Report & { id: number }) => this.#reports.emit(String(id), report));
    const ended = (cause: string) => {
      rmSync(scratch, { recursive: true, force: true });
      if (this.#child !== child) return;
      this.#child = this.#starting = undefined;
      const remedy =
        cause === "SIGKILL"
          ? `The system ends it like that when memory runs out. Close other programs and try again. ${MEMORY_REMEDY}`
          : `Try again. If it stops again, the file may be damaged. ${setup.remedy}`;
      const words = [cause, lastWords.replace(/\s+/g, " ").trim()].filter(Boolean).join(": ");
      const message = `The embedded engine stopped while it ran ${setup.name} (${words}). ${remedy}`;
      for (const id of this.#reports.eventNames().filter((name) => name !== "error")) {
        this.#reports.emit(id, { type: "failed", code: "model_failed", message });
      }
    };
    child.on("error", (error) => ended(error.message));
    child.on("close", (status, signal) => ended(signal ?? `status ${status}`));
  }

  /** Gives a job's reports up to its last, and throws if that is a failure. */
  async *#follow(id: number, signal?: AbortSignal): AsyncGenerator<Report> {
    const reports = on(this.#reports, String(id), { signal }) as AsyncIterable<[Report]>;
    this.#holdWhileBusy();
    const leave = () => {
      this.#send({ id });
      this.#holdWhileBusy();
    };
    // LangChain abandons a stream that is aborted between two chunks, so `finally` may never run.
    signal?.addEventListener("abort", leave);
    try {
      for await (const [report] of reports) {
        if (report.type === "failed") throw new PlenumError(report.code, report.message);
        yield report;
        if (report.type === "done") return;
      }
    } finally {
      signal?.removeEventListener("abort", leave);
      leave();
    }
  }

  #holdWhileBusy(): void {
    const method = this.#reports.eventNames().length ? "ref" : "unref";
    for (const handle of [this.#child, this.#child?.channel, this.#child?.stderr as Socket]) handle?.[method]();
  }

  /** A process that is gone is reported by its `close` event. */
  #send(order: Order): void {
    this.#child?.send(order, () => {});
  }
}
