import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import spawn from "cross-spawn";
import { messageOf } from "../../contracts/errors.ts";
import { guardProcess } from "./guard-process.ts";

const KEPT_LOG_CHARACTERS = 4000;

interface Command {
  command: string;
  args?: string[];
  env?: Record<string, string>;
  cwd: string;
}

/**
 * MCP over a child process's stdio. Unlike the SDK's transport, the child neither keeps this process alive nor outlives
 * it.
 */
export class ChildTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  /** Why the server stopped, if it stopped by itself. */
  ending: string | undefined;
  /** The last of what the server wrote to stderr. */
  log = "";
  readonly #buffer = new ReadBuffer();
  #child: ChildProcess | undefined;
  #endGroup: (() => Promise<void>) | undefined;
  #closed: Promise<void> | undefined;

  constructor(private readonly settings: Command) {}

  async start(): Promise<void> {
    const { command, args = [], env, cwd } = this.settings;
    if (!existsSync(cwd)) throw new Error("its cwd does not exist");
    // The default environment holds only variables such as PATH and HOME, and never an API key.
    const child = spawn(command, args, {
      cwd,
      env: { ...getDefaultEnvironment(), ...env },
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    this.#child = child;
    if (child.pid) this.#endGroup = guardProcess(child.pid);
    child.stdin?.on("error", () => {});
    child.stdout?.on("data", (chunk: Buffer) => this.#read(chunk));
    child.stderr?.setEncoding("utf8").on("data", (text) => {
      this.log = (this.log + text).slice(-KEPT_LOG_CHARACTERS);
    });
    child.on("exit", (status, signal) => {
      if (!this.#closed) this.ending = signal ? `it was ended by ${signal}` : `it exited with status ${status}`;
      // Processes that the server started may still hold its pipes open, so they are ended too.
      this.#endGroup?.().then(() => this.close());
    });
    child.on("close", () => this.close());
    await once(child, "spawn").catch((error) => {
      throw error.code === "ENOENT" ? new Error(`there is no command "${command}"`) : error;
    });
    for (const handle of [child, child.stdin, child.stdout, child.stderr]) (handle as ChildProcess | Socket).unref();
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin?.write(serializeMessage(message));
  }

  close(): Promise<void> {
    if (this.#closed) return this.#closed;
    this.#child?.stdin?.end();
    this.#closed = this.#endGroup?.() ?? Promise.resolve();
    this.onclose?.();
    return this.#closed;
  }

  #read(chunk: Buffer): void {
    if (this.#closed) return;
    try {
      this.#buffer.append(chunk);
    } catch (error) {
      this.ending = `its reply was too large: ${messageOf(error)}`;
      void this.close();
    }
    for (;;) {
      try {
        const message = this.#buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch {
        // Servers print banners and logs among their messages.
      }
    }
  }
}
