import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { followCase } from "../../console/api/follow-case.ts";

beforeEach(() => {
  vi.stubGlobal("document", { baseURI: "http://plenum.test/tools/plenum/#/cases/c1" });
  vi.stubGlobal("sessionStorage", { getItem: () => "secret" });
});
afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

const renamed = (id, title) =>
  `id: ${id}\ndata: ${JSON.stringify({ type: "case.changed", status: "running", title, at: "" })}\n\n`;

test("goes on after the last whole event, with the token, until the case is gone", async () => {
  const replies = [
    () => Response.json({ title: "first", turns: [] }, { headers: { "Last-Event-ID": "7" } }),
    () => new Response(`: heartbeat\n\n${renamed(8, "second")}${renamed(9, "cut off").slice(0, 30)}`),
    () => new Response("<h1>Bad gateway</h1>", { status: 502 }),
    () => new Response(renamed(9, "third")),
    () => Response.json({ error: { code: "not_found", message: "No such case." } }, { status: 404 }),
  ];
  const calls = [];
  vi.stubGlobal("fetch", async (url, { headers }) => {
    calls.push([url.href, headers.get("Last-Event-ID"), headers.get("Authorization")]);
    return replies.shift()();
  });

  const titles = [];
  const troubles = [];
  await followCase("c1", null, {
    signal: new AbortController().signal,
    onChange: ({ current }) => titles.push(current.title),
    onTrouble: (error) => troubles.push(error?.code ?? null),
  });

  const url = "http://plenum.test/tools/plenum/api/cases/c1";
  const streams = ["7", "8", "8", "9"].map((id) => [`${url}/events?follow=true`, id, "Bearer secret"]);
  expect(calls).toEqual([[url, null, "Bearer secret"], ...streams]);
  expect(titles).toEqual(["first", "second", "third"]);
  expect(troubles).toEqual([null, "unreachable", null, "not_found"]);
});

test("keeps a stream that has a heartbeat, and opens another when it falls silent", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const streams = [];
  vi.stubGlobal("fetch", async (_url, { signal }) => {
    const start = (stream) => {
      streams.push(stream);
      signal.addEventListener("abort", () => stream.error(signal.reason));
    };
    return new Response(new ReadableStream({ start }));
  });
  const stop = new AbortController();
  const following = followCase("c1", { current: {}, lastEventId: "1" }, { signal: stop.signal, onTrouble() {} });

  for (let beat = 0; beat < 30; beat++) {
    await vi.advanceTimersByTimeAsync(2000);
    streams[0].enqueue(Buffer.from(": \n\n"));
  }
  expect(streams).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(streams).toHaveLength(2);
  stop.abort();
  await following;
});
