import type { Address } from "./address.ts";
import { askWindow } from "./ask-server.ts";
import type { Completion } from "./completion.ts";
import { Deadline, type Patience } from "./deadline.ts";
import { usualDialect } from "./dialect.ts";
import type { Limiter } from "./limiter.ts";
import type { OpenStream } from "./open-stream.ts";
import { faultOfError } from "./read-fault.ts";

export interface ModelSettings extends Patience {
  maxOutputTokens: number;
  contextTokens: number;
}

/** One model on one server, and what its calls have learned about it. */
export class Connection {
  readonly dialect = usualDialect();
  #window: Promise<number> | undefined;
  readonly #opener: Promise<OpenStream>;

  constructor(
    readonly name: string,
    readonly address: Address,
    readonly limiter: Limiter,
    readonly settings: ModelSettings,
  ) {
    // The client is slow to load, so a run with no model never does, and a server does before its first case.
    this.#opener = import("./open-stream.ts").then(({ streamOpener }) => streamOpener(address));
    // Each call reports a failure to load.
    this.#opener.catch(() => {});
  }

  window(): Promise<number> {
    const ask = async () => (await askWindow(this.address, this.name)) ?? this.settings.contextTokens;
    // Loading the client holds up this process, which would use up the server's time to answer.
    this.#window ??= this.#opener.then(ask);
    return this.#window;
  }

  /** With no size, the server is asked again: it may since have loaded the model, or reloaded it with another window. */
  correctWindow(tokens?: number): void {
    this.#window = tokens ? Promise.resolve(tokens) : undefined;
  }

  /** Sends one request and reads its reply to a proper end, or throws a `Fault`. */
  async exchange(body: object, completion: Completion, signal?: AbortSignal): Promise<void> {
    const open = await this.#opener;
    signal?.throwIfAborted();
    const request = new AbortController();
    const abort = () => request.abort();
    signal?.addEventListener("abort", abort);
    const deadline = new Deadline(this.settings, this.limiter.activity, (fault) => request.abort(fault));
    let reading = true;
    try {
      for await (const batch of await open(body, request.signal)) {
        const { size } = completion;
        reading = false;
        for (const chunk of [batch].flat(2)) if (!request.signal.aborted) completion.add(chunk);
        reading = true;
        deadline.heard(completion.size > size, completion.finish !== "");
      }
      request.signal.throwIfAborted();
    } catch (error) {
      signal?.throwIfAborted();
      if (!reading) throw error;
      // Once the reply has ended, it does not matter how the connection does.
      if (!completion.finish) throw faultOfError(request.signal.reason ?? error);
    } finally {
      deadline.stop();
      signal?.removeEventListener("abort", abort);
    }
    completion.end();
  }
}
