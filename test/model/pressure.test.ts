import { setImmediate } from "node:timers/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Deadline } from "../../model/connection.ts";
import { countMessageTokens } from "../../model/count-tokens.ts";
import { Fault, faultOfReply } from "../../model/fault.ts";
import { Limiter } from "../../model/limiter.ts";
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
    expect(faultOfReply(429, "", new Headers(headers)).facts.retryAfterMs).toBe(50_000);
  });

  test("reads the wait in Gemini's error", () => {
    const details = [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "17.5s" }];
    const body = JSON.stringify([{ error: { code: 429, status: "RESOURCE_EXHAUSTED", details } }], null, 2);
    expect(faultOfReply(429, body)).toMatchObject({ kind: "busy", facts: { retryAfterMs: 17_500 } });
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

describe("calls that share a long start", () => {
  const llama = { "/props": { default_generation_settings: { n_ctx: 8192 }, total_slots: 4 } };
  const speeds = (read: number, written: number) => ({
    prompt_n: read,
    prompt_ms: 1000,
    predicted_n: written + 1,
    predicted_ms: 1000,
  });
  const [CPU, GPU] = [speeds(40, 5), speeds(3000, 100)];
  const promptOf = (role: string, start = "the same passage ".repeat(400)) => [
    { role: "system", content: start },
    { role: "user", content: role },
  ];
  const timed = (timings) => () => ({ events: [...textEvents(["Yes."]), { choices: [], timings }] });

  test.each([
    ["take turns on a slow server", CPU, promptOf, true],
    ["run together on a fast one", GPU, promptOf, false],
    ["run together where writing is what is slow", speeds(500, 2), promptOf, false],
    ["run together on one that tells no speed", undefined, promptOf, false],
    ["do not hold up calls with another start", CPU, (role) => promptOf(role, role.repeat(4000)), false],
  ])("%s", async (_, timings, prompt, takeTurns) => {
    const { write, server } = await serve(timed(timings));
    await write();
    const release = server.hold();
    const onQueued = vi.fn();
    const calls = ["a", "b", "c"].map((role) => write({ prompt: () => prompt(role), onQueued }));
    await server.until((requests) => requests.length >= (takeTurns ? 2 : 4));
    release();
    await Promise.all(calls);
    expect([server.peak, onQueued.mock.calls.length]).toEqual(takeTurns ? [1, 4] : [3, 0]);
  });

  test("take turns from the first on llama.cpp, unless its first token comes at once", async () => {
    const slow = await serve(timed(CPU), {}, { pages: llama, delayMs: 1050 });
    const first = ["a", "b"].map((role) => slow.write({ prompt: () => promptOf(role) }));
    const fast = await serve([{ events: [chunk({ content: "Half" })], end: "hang" }], {}, { pages: llama });
    const controller = new AbortController();
    const hanging = failureOf(fast.write({ prompt: () => promptOf("a"), signal: controller.signal }));
    await fast.write({ prompt: () => promptOf("b") });
    controller.abort();
    await Promise.all([hanging, ...first]);
    expect([slow.server.peak, fast.server.peak]).toEqual([1, 2]);
  });

  test("a conversation keeps its turn, and a canceled call gives up its place", async () => {
    const { write, server } = await serve(timed(CPU));
    await write();
    const converse = async (role: string) => {
      const reply = await write({ prompt: () => promptOf(role) });
      await write({ prompt: () => [...promptOf(role), reply, { role: "user", content: `${role} again` }] });
    };
    const controller = new AbortController();
    const onQueued = () => controller.abort("stop");
    const [a, canceled, b] = [
      converse("a"),
      failureOf(write({ prompt: () => promptOf("x"), signal: controller.signal, onQueued })),
      converse("b"),
    ];
    expect((await Promise.all([canceled, a, b]))[0]).toBe("stop");
    expect(server.requests.slice(1).map(({ body }) => body.messages.at(-1).content)).toEqual([
      "a",
      "a again",
      "b",
      "b again",
    ]);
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

  /** As Ollama does, it drops the oldest messages until the rest fit, and counts those that it kept. */
  const dropping = ({ body: { messages } }) => {
    const count = (kept) => Math.ceil(kept.map(({ content }) => content).join("").length / 4.5);
    const kept = [...messages];
    while (count(kept) > 4096 && kept.length > 2) kept.splice(1, 1);
    const usage = { prompt_tokens: Math.min(count(kept), 4096), completion_tokens: 1 };
    return { events: [...textEvents([kept.length < messages.length ? "Cut." : "Whole."]), { usage }] };
  };
  const words = (tokens: number) => "one more piece of evidence ".repeat(tokens / 6);
  const opening = (system: number, user: number) => [
    { role: "system", content: words(system) },
    { role: "user", content: words(user) },
  ];
  /** After a tool step. The result is cut to fit. */
  const afterTool = (start, result: number) => (room: number) => {
    const call = { role: "assistant", content: "", calls: [{ id: "a", name: "payout", args: {} }] };
    const left = Math.max(0, room - countMessageTokens([...start, call]));
    return [...start, call, { role: "tool", callId: "a", content: words(Math.min(result, left * 0.8)) }];
  };
  const running = (isLoaded: boolean) => ({ models: isLoaded ? [{ name: id, context_length: 4096 }] : [] });

  test("Ollama is made to load the model, and so to tell its window", async () => {
    let isLoaded = false;
    const load = () => {
      isLoaded = true;
      return { done: true };
    };
    const pages = { "/api/ps": () => running(isLoaded), "/api/generate": load };
    const { write, seen, server } = await serve(dropping, { PLENUM_CONTEXT_TOKENS: "15000" }, { pages });
    await write({ prompt: afterTool(opening(2000, 60), 2400) });
    expect([seen.ever, server.requests.length]).toEqual(["Whole.", 1]);
  });

  test("a window that turns out smaller after the reply has the prompt fitted and sent again", async () => {
    const pages = { "/api/ps": () => running(served.server.requests.length > 0) };
    const served = await serve(dropping, { PLENUM_CONTEXT_TOKENS: "15000" }, { pages });
    await served.write({ prompt: afterTool(opening(2000, 60), 2100) });
    expect(served.seen).toMatchObject({ text: "Whole.", resets: 1 });
    expect(await served.model.window()).toBe(4096);
  });

  test("an Ollama that never tells is taken to have its smallest window", async () => {
    const { model } = await serve(undefined, {}, { pages: { "/api/ps": running(false) } });
    expect(await model.window()).toBe(4096);
  });

  test.each([
    [120, 2700, 1500],
    [120, 2700, 1320],
    [2100, 900, 1200],
  ])("a dropped user message is noticed behind a gateway too (%i, %i and %i tokens)", async (system, user, result) => {
    const { write, seen } = await serve(dropping);
    const start = opening(system, user);
    await write({ prompt: () => start });
    await write({ prompt: afterTool(start, result) });
    expect(seen).toMatchObject({ text: "Whole.", resets: 1 });
  });

  test.each([
    [2000, 60, 2100],
    [120, 30, 3990],
    [3000, 300, 900],
  ])("so is a short one, and the window is remembered (%i, %i and %i tokens)", async (system, user, result) => {
    const { write, seen, server } = await serve(dropping);
    const prompt = afterTool(opening(system, user), result);
    await write({ prompt });
    expect(seen).toMatchObject({ text: "Whole.", resets: 1, ever: "Cut.Whole." });
    await write({ prompt });
    expect(server.requests).toHaveLength(4);
  });

  test("a prompt that only just overfills a hidden window is fitted", async () => {
    const { write, seen } = await serve(cutAt(4096));
    await write({ prompt: (room) => [{ role: "user", content: "evidence ".repeat(Math.min(room / 2.5, 2100)) }] });
    expect(seen.text).toBe("Whole.");
  });

  test.each([
    ["reads", undefined],
    ["cannot take", refusal("No.")],
  ])("a server that %s a padded prompt is sent only one, and its answer stands", async (_, second) => {
    const { write, seen, server, model } = await serve([undefined, second]);
    const prompt = afterTool(opening(1800, 60), 1764);
    await write({ prompt });
    await write({ prompt });
    expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([600, 16, 600]);
    expect([seen.resets, await model.window()]).toEqual([0, 15_000]);
  });

  test("a padded prompt that is refused as too long shows the window too", async () => {
    const { write, seen, model } = await serve([dropping, refusal("prompt is too long"), dropping]);
    await write({ prompt: afterTool(opening(3000, 300), 900) });
    expect([seen.text, await model.window()]).toEqual(["Whole.", 4096]);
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
    expect([pass(30, () => deadline.heard(true)), pass(1)]).toEqual([undefined, "stalled"]);
  });

  test("keep-alives put off a stall, but not for ever", () => {
    const { deadline, pass } = start()();
    deadline.heard(true);
    const keepAlive = () => deadline.heard(false);
    expect([pass(9, keepAlive), pass(2, keepAlive)]).toEqual([undefined, "silent"]);
  });

  test("waiting for a slot, or for another request's prompt to be read, is no stall", () => {
    const request = start();
    const [running, queued] = [request(), request()];
    expect(queued.pass(20, () => running.deadline.heard(true))).toBeUndefined();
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
