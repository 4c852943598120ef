// Real `plenum serve` processes under load from clients that, as real ones should, retry and reconnect.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { applyCaseEvent } from "../../contracts/apply-event.ts";
import { type ChatRequest, startModelServer, textEvents } from "./model-server.ts";
import { temporaryFolder } from "./temporary-folder.ts";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const SPECIALISTS = ["ann", "bob", "cat"];

const TEAM = Object.fromEntries([
  ["drill/team.yaml", "description: A drill.\nroute: all\ndecision: true\n"],
  ...SPECIALISTS.map((name) => [`drill/${name}.md`, `---\ndescription: One view.\n---\nYou are drill-${name}.\n`]),
]);

/** Such as "q7t0 ann": which turn of which case a draft is for, and whose it is. */
export function draftOf({ prompt, schema }: ChatRequest) {
  const agent = prompt.match(/You are drill-(\w+)/)?.[1];
  const turn = prompt.match(/q\d+t\d/g)?.sort();
  return agent && turn && !schema ? `${turn.at(-1)} ${agent}` : undefined;
}

/** `files` are added to the team's folder, `drill/`, or replace its own. */
export async function startDrill(env: Record<string, string> = {}, files: Record<string, string> = {}) {
  const cwd = temporaryFolder({ ...TEAM, ...files });
  /** Every reply differs, so a stored opinion shows which call it came from. */
  const latestReplies = new Map<string | undefined, string>();
  let replies = 0;
  const model = await startModelServer({
    answer(request) {
      if (request.schema) return undefined;
      const pieces = ["Reply ", `r${++replies}`, "."];
      latestReplies.set(draftOf(request), pieces.join(""));
      return { events: textEvents(pieces).flatMap((event) => [30 * (1 + (replies % 3)), event]) };
    },
  });
  onTestFinished(() => model.close());
  const urls = new Set<string>();
  const over = new AbortController();
  onTestFinished(() => over.abort());

  /** `launcher` is a command that runs the rest of its arguments. */
  function run(args: string[], launcher: string[] = []) {
    const [command = "", ...rest] = [...launcher, process.execPath, MAIN, ...args];
    const settings = { ...process.env, ...model.env, PLENUM_DATA_DIR: join(cwd, "data"), ...env };
    const child = spawn(command, rest, { cwd, env: settings, stdio: ["ignore", "pipe", "pipe"] });
    onTestFinished(() => void child.kill("SIGKILL"));
    const running = { child, output: "", exited: once(child, "close") };
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (running.output += text));
    return running;
  }

  function serve(launcher?: string[]) {
    const server = run(["serve", "--port", "0", "--team", "./drill"], launcher);
    const ready = new Promise<string>((resolve, reject) => {
      const look = () => {
        const url = server.output.match(/http:\/\/127\.0\.0\.1:\d+(?=\D)/g)?.find((url) => !model.url.startsWith(url));
        if (url) resolve(url);
      };
      for (const stream of [server.child.stdout, server.child.stderr]) stream.on("data", look);
      server.exited.then(() => reject(new Error(`The server ended. ${server.output}`)));
    });
    server.exited.then(
      ([status, signal]) =>
        (status || (signal && signal !== "SIGKILL")) && over.abort(new Error(`A server failed. ${server.output}`)),
    );
    ready.then(
      (url) => urls.add(url) && server.exited.then(() => urls.delete(url)),
      () => {},
    );
    return Object.assign(server, { ready });
  }

  let turn = 0;
  /** Tries each live server in turn, until `use` gives a value. A lost connection or a 429 or 503 is tried again. */
  async function persist<Value>(path: string, init: () => RequestInit, use: (reply: Response) => Promise<Value>) {
    for (; ; await sleep(50)) {
      over.signal.throwIfAborted();
      const url = [...urls][turn++ % urls.size];
      if (!url) continue;
      try {
        const reply = await fetch(url + path, init());
        const value = [429, 503].includes(reply.status) ? await reply.body?.cancel() : await use(reply);
        if (value) return value;
      } catch (error) {
        if (!(error instanceof TypeError)) throw error;
      }
    }
  }

  function call(path: string, body?: object, key?: string) {
    const headers = { "content-type": "application/json", ...(key && { "idempotency-key": key }) };
    const init = () => (body ? { method: "POST", headers, body: JSON.stringify(body) } : {});
    return persist(path, init, async (reply) => ({ status: reply.status, body: await reply.json() }));
  }

  /** Adds to `events` until the case has the status, checking each id. */
  function follow(id: string, events: { type: string; status?: string }[], status: string) {
    const init = () => ({ headers: { "last-event-id": String(events.length) } });
    return persist(`/api/cases/${id}/events`, init, async (reply) => {
      expect(reply.status).toBe(200);
      let unread = "";
      for await (const text of reply.body?.pipeThrough(new TextDecoderStream()) ?? []) {
        const frames = (unread + text).split("\n\n");
        unread = frames.pop() ?? "";
        for (const [, eventId, data = ""] of frames.join("\n").matchAll(/^id: (\d+)\ndata: (.*)$/gm)) {
          assert.equal(Number(eventId), events.push(JSON.parse(data)));
        }
      }
      const reached = events.findLast(({ type }) => type === "case.changed")?.status ?? "running";
      expect(["running", status], JSON.stringify(events.slice(-2))).toContain(reached);
      return reached === status;
    });
  }

  let cases = 0;
  /** One case from its request to its decision. Some have a review, and some a follow-up. */
  async function workCase() {
    const name = `q${++cases}`;
    const [review, followsUp] = [cases % 4 === 0, cases % 5 === 0];
    const created = await call("/api/cases", { team: "drill", request: `${name}t0`, review }, `${name}t0`);
    expect(created.status, JSON.stringify(created.body)).toBe(201);
    const path = `/api/cases/${created.body.id}`;
    const events: never[] = [];
    await follow(created.body.id, events, "awaiting_decision");
    if (followsUp) {
      expect((await call(`${path}/turns`, { request: `${name}t1` }, `${name}t1`)).status).toBe(201);
      await follow(created.body.id, events, "awaiting_decision");
    }
    // A decision whose reply was lost is a conflict the second time.
    expect([200, 409]).toContain((await call(`${path}/decision`, { verdict: "approve", note: name })).status);
    return { id: created.body.id, name, events, turns: followsUp ? 2 : 1 };
  }

  /** Nothing was lost or doubled and, unless `askedAgain`, no specialist was called after its stored opinion. */
  async function verify(worked: Awaited<ReturnType<typeof workCase>>[], { askedAgain = false } = {}) {
    for (const { id, name, events, turns } of worked) {
      const stored = (await call(`/api/cases/${id}`)).body;
      await follow(id, events, "done");
      assert.deepEqual(events.reduce(applyCaseEvent, { ...stored, turns: [] }), stored);
      expect(stored.turns).toHaveLength(turns);
      const count = (wanted: string) => events.filter(({ type }) => type === wanted).length;
      expect([count("task.finished"), count("turn.finished")]).toEqual([count("task.started"), turns]);
      expect(stored.turns.at(-1).decision.note).toBe(name);
      for (const { request, tasks, opinions, options } of stored.turns) {
        expect(tasks.map(({ output }) => output.error)).toEqual(Array(options.review ? 6 : 3).fill(null));
        if (askedAgain) continue;
        const expected = SPECIALISTS.map((agent) => latestReplies.get(`${request} ${agent}`));
        expect(opinions.map(({ text }) => text)).toEqual(expected);
      }
    }
    const listed = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = (await call(`/api/cases?limit=100${cursor && `&cursor=${cursor}`}`)).body;
      listed.push(...page.cases.map(({ id }) => id));
      cursor = page.next;
    }
    expect(listed.sort()).toEqual(worked.map(({ id }) => id).sort());
  }

  /** Keeps `clients` cases under way, for as long as `goesOn` says. */
  async function load(clients: number, goesOn: (started: number) => boolean) {
    const worked: Awaited<ReturnType<typeof workCase>>[] = [];
    const client = async () => {
      while (goesOn(cases)) worked.push(await workCase());
    };
    await Promise.all(Array.from({ length: clients }, client));
    return worked;
  }

  return { cwd, model, urls, run, serve, call, follow, load, verify };
}
