import { setImmediate } from "node:timers/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Deadline } from "../../model/deadline.ts";
import { Fault } from "../../model/fault.ts";
import { Limiter } from "../../model/limiter.ts";
import { faultOfReply } from "../../model/read-fault.ts";
import { chunk, DEFAULT_TEXT, textEvents } from "../support/model-server.ts";
import { failureOf, fitted, PAYOUT, refusal, serve } from "./serve.ts";

const times = <Result>(count: number, make: () => Promise<Result>) => Promise.all(Array.from({ length: count }, make));

describe("the limiter", () => {
  test("admits PLENUM_MAX_CONCURRENCY calls", async () => {
    const { write, server } = await serve(undefined, { PLENUM_MAX_CONCURRENCY: "3" });
    const release = server.hold();
    const calls = times(10, write);
    await server.until((requests) => requests.length === 3);
    release();
    await calls;
    expect(server.peak).toBe(3);
  });

  test.each([{ "retry-after": "50" }, { "retry-after-ms": "50000" }])("reads the wait in %j", (headers) => {
    expect(faultOfReply(429, "", headers).facts.retryAfterMs).toBe(50_000);
  });

  test.each([
    [503, "server busy, please try again.  maximum pending requests exceeded"],
    [500, "no slot is available"],
    [400, "Too many concurrent requests"],
  ])("takes %i %j for pressure", (status, error) => {
    expect(faultOfReply(status, JSON.stringify({ error })).kind).toBe("busy");
  });

  test("makes every call wait for Retry-After, until it is aborted", async () => {
    const { write, server } = await serve([{ status: 429, headers: { "retry-after": "60" } }]);
    const controller = new AbortController();
    const calls: Promise<unknown>[] = [];
    const untilQueued = () =>
      new Promise((onQueued) => calls.push(failureOf(write({ signal: controller.signal, onQueued }))));
    expect([await untilQueued(), await untilQueued()]).toEqual([true, true]);
    controller.abort("stop");
    expect(await Promise.all(calls)).toEqual(["stop", "stop"]);
    expect(server.requests).toHaveLength(1);
  });

  test.each(["86400", new Date(Date.now() + 86_400_000).toUTCString()])(
    "fails at once on a long wait (%#)",
    async (after) => {
      const { write, server } = await serve([{ status: 429, headers: { "retry-after": after } }]);
      expect((await failureOf(write())).message).toMatch(/resume after \w{3}, \d+/);
      expect(server.requests).toHaveLength(1);
    },
  );

  test("gives up on a server that is always busy", async () => {
    const { write, server } = await serve(() => ({ status: 429, headers: { "retry-after-ms": "1" } }));
    expect((await failureOf(write())).message).toContain("PLENUM_MAX_CONCURRENCY");
    expect(server.requests).toHaveLength(6);
  });

  test("halves the requests in flight once for those refused together, and recovers", async () => {
    const limiter = new Limiter(8);
    const peakOf = async (count: number, fault?: Fault) => {
      let [running, peak] = [0, 0];
      const request = async () => {
        peak = Math.max(peak, ++running);
        await setImmediate();
        running--;
        if (fault) throw fault;
      };
      await times(count, () => limiter.run(request, { retry: 0, alone: false }).catch(() => {}));
      return peak;
    };
    expect(await peakOf(8, new Fault("busy", "", { retryAfterMs: 0 }))).toBe(8);
    expect(await peakOf(5)).toBe(4);
    expect(await peakOf(60)).toBe(8);
  });

  test("an abort ends a request in flight, and one that is queued", async () => {
    const { write, server } = await serve(() => ({ events: [chunk({ content: "Half" })], end: "hang" }), {
      PLENUM_MAX_CONCURRENCY: "1",
    });
    const [first, second] = [new AbortController(), new AbortController()];
    const [running, queued] = [first, second].map(({ signal }) => failureOf(write({ signal })));
    await server.until((requests) => requests.length === 1);
    second.abort("second");
    expect(await queued).toBe("second");
    first.abort("first");
    expect(await running).toBe("first");
    await server.until(([request]) => request?.aborted === true);
    server.answer = undefined;
    await write();
    expect(server.requests).toHaveLength(2);
  });
});

describe("the window", () => {
  const id = "test-model";
  test.each([
    [{ "/props": { default_generation_settings: { n_ctx: 4000 } } }, 4000],
    [
      { "/api/v1/models": { models: [{ key: id, loaded_instances: [{ id, config: { context_length: 4001 } }] }] } },
      4001,
    ],
    [
      {
        "/api/ps": {
          models: [
            { name: "other", context_length: 9 },
            { name: `${id}:latest`, context_length: 4002 },
          ],
        },
      },
      4002,
    ],
    [{ "/v1/models": { data: [{ id, max_model_len: 4003 }] } }, 4003],
    [{ "/props": { default_generation_settings: { n_ctx: 0 } }, "/api/ps": "<html>" }, 7000],
  ])("is read from %j", async (pages, window) => {
    const { model } = await serve(undefined, { PLENUM_CONTEXT_TOKENS: "7000" }, { pages });
    expect(await model.window()).toBe(window);
  });

  test("leaves room for the reply and the tools", async () => {
    const { write } = await serve(undefined, { PLENUM_CONTEXT_TOKENS: "2000" });
    const prompt = vi.fn(fitted(1000));
    await write({ prompt });
    await write({ prompt, tools: [PAYOUT] });
    expect(prompt.mock.calls[0]).toEqual([1400]);
    expect(prompt.mock.calls[1]?.[0]).toBeLessThan(1370);
  });

  test("a shared overflow is retried one at a time, with nothing trimmed", async () => {
    let running = 0;
    const { write, server } = await serve(async () => {
      const shared = ++running > 1;
      await server.until((requests) => requests.length >= 4);
      await setImmediate();
      return running-- > 1 || shared ? refusal("Context size has been exceeded.", 500) : undefined;
    });
    await times(4, () => write({ prompt: fitted(100) }));
    expect(server.requests.length).toBeLessThanOrEqual(8);
    expect(new Set(server.requests.map(({ prompt }) => prompt)).size).toBe(1);
  });

  test.each([
    [refusal("This model's maximum context length is 4096 tokens. However, you requested 9000 tokens"), 4096],
    [refusal("the request exceeds the available context size", 400, { n_prompt_tokens: 9000, n_ctx: 4096 }), 4096],
    [refusal("prompt is too long"), 15_000],
  ])("a prompt that is too long is fitted (%#)", async (overflow, window) => {
    const { write, model } = await serve(({ prompt }) => (prompt.length > 16_000 ? overflow : undefined));
    expect((await write({ prompt: fitted(800) })).content).toBe(DEFAULT_TEXT);
    expect(await model.window()).toBe(window);
  });

  const cutAt =
    (limit: number) =>
    ({ prompt }: { prompt: string }) => {
      const tokens = Math.ceil(Buffer.byteLength(prompt) / 4);
      const usage = { prompt_tokens: Math.min(tokens, limit), completion_tokens: 1 };
      return { events: [...textEvents([tokens > limit ? "Cut." : "Whole."]), { usage }] };
    };

  test.each([
    [4096, fitted(800)],
    [3000, fitted(800)],
    [2050, fitted(800, "浅草までの運賃です。")],
  ])("a silent cut at %i is noticed, and the prompt fitted", async (limit, prompt) => {
    const { write, seen } = await serve(cutAt(limit));
    await write({ prompt });
    expect(seen.text).toBe("Whole.");
  });

  test("a cut request that cannot be shortened fails, naming the setting", async () => {
    const { write } = await serve(cutAt(2048));
    const prompt = (room: number) => fitted(600)(room >= 7000 ? room : -1);
    const error = await failureOf(write({ prompt }));
    expect(error.code).toBe("context_exceeded");
    expect(error.message).toMatch(/cut the prompt to 2048 tokens.*OLLAMA_CONTEXT_LENGTH/);
  });

  test("a server that does not really count is believed to have read it all", async () => {
    const { write, server } = await serve(cutAt(100));
    await write({ prompt: fitted(800) });
    expect(server.requests).toHaveLength(1);
  });
});

describe("deadlines", () => {
  afterEach(() => vi.useRealTimers());

  function start() {
    vi.useFakeTimers();
    const endpoint = { unstarted: 0, lastTokenAt: 0 };
    return () => {
      const expired: string[] = [];
      const deadline = new Deadline({ idleMs: 45_000, waitMs: 600_000 }, endpoint, ({ kind }) => expired.push(kind));
      const pass = (minutes: number, each = () => {}) => {
        for (let step = 0; step < minutes * 2; step++) {
          each();
          vi.advanceTimersByTime(30_000);
        }
        return expired[0];
      };
      return { deadline, pass };
    };
  }

  test("a first token may take minutes, but not for ever", () => {
    const { pass } = start()();
    expect([pass(9), pass(2)]).toEqual([undefined, "silent"]);
  });

  test("a slow answer is waited for, and silence in it is a stall", () => {
    const { deadline, pass } = start()();
    expect([pass(30, () => deadline.heard(true, false)), pass(1)]).toEqual([undefined, "stalled"]);
  });

  test("keep-alives put off a stall, but not for ever", () => {
    const { deadline, pass } = start()();
    deadline.heard(true, false);
    const keepAlive = () => deadline.heard(false, false);
    expect([pass(9, keepAlive), pass(2, keepAlive)]).toEqual([undefined, "silent"]);
  });

  test("waiting for a slot, or for another request's prompt to be read, is no stall", () => {
    const request = start();
    const [running, queued] = [request(), request()];
    expect(queued.pass(20, () => running.deadline.heard(true, false))).toBeUndefined();
    expect(running.pass(5)).toBeUndefined();
  });
});

test.each([
  "`inputs` tokens + `max_new_tokens` must be <= 2600. Given: 6000 `inputs` tokens",
  "Please reduce the length of the messages or completion.",
  "Range of input length should be [1, 2600]",
  "The input (6000 tokens) is longer than the model's context length (2600 tokens).",
  "Your request exceeded model token limit: 2600",
])("%j is an overflow, and the prompt is fitted", async (words) => {
  const { write } = await serve(({ prompt }) => (prompt.length > 8000 ? refusal(words) : "It fits."));
  expect((await write({ prompt: fitted(400) })).content).toBe("It fits.");
});
