import type { Request, Response } from "express";
import { LRUCache } from "lru-cache";
import { digest } from "../cases/store/digest.ts";
import type { ReadProgress } from "../contracts/document.ts";
import { PlenumError } from "../contracts/errors.ts";
import { callerOf } from "./callers.ts";

const REMEMBERED_CALLS = 10_000;

/** Joins a key with the caller's name, since two callers may choose the same key. */
export const callersKey = (response: Response, key: string) => JSON.stringify([callerOf(response).name, key]);

export function idempotencyKeyOf(request: Request, response: Response): string | undefined {
  const key = request.get("Idempotency-Key");
  return key ? callersKey(response, key) : undefined;
}

/** Tells the caller that an earlier call did the work. */
export const markRepeated = (response: Response) => void response.set("Idempotent-Replayed", "true");

/**
 * What this process knows of the calls that came with an Idempotency-Key. It keeps no reply, so nothing of a deleted case
 * stays here. New cases, turns and decisions are recognised from the database instead, across restarts and replicas.
 */
export class KeyedCalls {
  /** How far the files of each call under way have been read. */
  readonly reading = new Map<string, ReadProgress>();
  readonly #calls = new LRUCache<string, { fingerprint: string; succeeded: Promise<boolean> }>({
    max: REMEMBERED_CALLS,
  });

  /** Gives the result of `act` or, if a call with this key has succeeded, of `repeat`. A refused call frees its key. */
  async once(key: string, content: unknown, act: () => Promise<unknown>, repeat: () => unknown): Promise<unknown> {
    const [id, fingerprint] = [digest(key), digest(JSON.stringify(content))];
    for (let earlier = this.#calls.get(id); earlier; earlier = this.#calls.get(id)) {
      if (!(await earlier.succeeded)) continue;
      if (earlier.fingerprint === fingerprint) return repeat();
      throw new PlenumError("conflict", "This idempotency key was used for a different request. Use a new key.");
    }
    const acting = act();
    const forget = () => {
      this.#calls.delete(id);
      return false;
    };
    this.#calls.set(id, { fingerprint, succeeded: acting.then(() => true, forget) });
    return acting;
  }
}
