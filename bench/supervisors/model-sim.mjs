// An OpenAI-compatible chat server with no model behind it and no dependencies.
// lib/rules.mjs decides what it says, and this file when. README.md states the rules.
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { BASE_PORT, now } from "./lib/job.mjs";
import { CHARS_PER_TOKEN, countTokens, decide, RULES, renderMessage, renderPrompt } from "./lib/rules.mjs";

const PROFILES = {
  hosted: { latencyMs: 300, prefillRate: 10000, decodeRate: 80, slots: 0, cacheEntries: 0 },
  local: { latencyMs: 20, prefillRate: 800, decodeRate: 40, slots: 1, cacheEntries: 16 },
  instant: { latencyMs: 0, prefillRate: 0, decodeRate: 0, slots: 0, cacheEntries: 0 },
}; // a rate of 0 takes no time; 0 slots is unlimited
const CALL_FRAMING_TOKENS = 3;
const LOG_LIMIT = 20000;

const pieces = (text) => text.match(/.{1,4}/gs) ?? [];

/** Cuts a reply into stream deltas; `upTo` is the number of tokens written once that delta is out. */
function toDeltas({ text = "", calls = [] }, id) {
  let written = 0;
  const step = (delta, tokens = 1) => {
    written += tokens;
    return { delta, upTo: written };
  };
  return [
    ...pieces(text).map((content) => step({ content })),
    ...calls.flatMap(({ name, arguments: args }, index) => [
      step(
        { tool_calls: [{ index, id: `call_${id}_${index}`, type: "function", function: { name, arguments: "" } }] },
        countTokens(name) + CALL_FRAMING_TOKENS,
      ),
      ...pieces(args).map((piece) => step({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
  ];
}

function toMessage(deltas) {
  const message = { role: "assistant", content: null };
  for (const { delta } of deltas) {
    if (delta.content) message.content = (message.content ?? "") + delta.content;
    for (const { index, id, type, function: part } of delta.tool_calls ?? []) {
      message.tool_calls ??= [];
      message.tool_calls[index] ??= { id, type, function: { name: part.name, arguments: "" } };
      message.tool_calls[index].function.arguments += part.arguments;
    }
  }
  return message;
}

// ---- When to say it

let profile, rules, scale, slotFreeAt, log;
let cache = [];
let nextId = 0;

function reset({ profile: name = "instant", scale: factor = 1, keepCache = false, timing, rules: changed } = {}) {
  if (!PROFILES[name]) throw new Error(`unknown profile ${name}`);
  profile = { ...PROFILES[name], ...timing };
  rules = { ...RULES, ...changed };
  scale = factor;
  slotFreeAt = Array(profile.slots).fill(0);
  log = [];
  // Only schemas and system messages outlive a reset: the next request would really bring other evidence and words.
  cache = keepCache ? cache.map(({ constant }) => ({ constant, text: constant })) : [];
}

function readThroughCache({ prompt, constant }, reply) {
  if (!profile.cacheEntries) return 0;
  const shared = cache.map(({ text }) => {
    let length = 0;
    while (length < prompt.length && text[length] === prompt[length]) length++;
    return length;
  });
  cache = [...cache, { constant, text: prompt + reply }].slice(-profile.cacheEntries);
  return Math.floor(Math.max(0, ...shared) / CHARS_PER_TOKEN);
}

/** Books the earliest free slot, first come first served. */
function schedule(start, freshTokens, outputTokens) {
  const msFor = (tokens, rate) => (rate ? (scale * tokens * 1000) / rate : 0);
  const slot = slotFreeAt.indexOf(Math.min(...slotFreeAt));
  const admitted = Math.max(start, slotFreeAt[slot] ?? 0);
  const decodeFrom = admitted + scale * profile.latencyMs + msFor(freshTokens, profile.prefillRate);
  const perToken = msFor(1, profile.decodeRate);
  const dueAt = (tokens) => decodeFrom + tokens * perToken;
  if (slot >= 0) slotFreeAt[slot] = dueAt(outputTokens);
  return { dueAt, times: { start, admitted, firstToken: dueAt(1), end: dueAt(outputTokens) } };
}

// ---- HTTP

function sendJson(res, value, status = 200) {
  res.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

async function waitUntil(time) {
  while (time > now()) await sleep(Math.ceil(time - now()));
}

async function complete(body, res) {
  const start = now();
  const id = nextId++;
  const { prompt, constant } = renderPrompt(body);
  const reply = decide(body, rules, prompt);
  const whole = toDeltas(reply, id);
  const cap = body.max_completion_tokens ?? body.max_tokens ?? Infinity;
  const deltas = whole.filter(({ upTo }) => upTo <= cap);
  const finish = deltas.length < whole.length ? "length" : reply.calls ? "tool_calls" : "stop";
  const message = toMessage(deltas);
  const promptTokens = countTokens(prompt);
  const outputTokens = deltas.at(-1)?.upTo ?? 0;
  const cachedTokens = readThroughCache({ prompt, constant }, renderMessage(message));
  const { dueAt, times } = schedule(start, promptTokens - cachedTokens, outputTokens);
  if (log.length < LOG_LIMIT) {
    log.push({ kind: reply.kind, topics: reply.topics, ...times, promptTokens, cachedTokens, outputTokens, finish });
  }

  const head = { id: `chatcmpl-${id}`, created: Math.floor(Date.now() / 1000), model: body.model };
  const usage = {
    prompt_tokens: promptTokens,
    completion_tokens: outputTokens,
    total_tokens: promptTokens + outputTokens,
    prompt_tokens_details: { cached_tokens: cachedTokens },
  };
  if (!body.stream) {
    await waitUntil(times.end);
    return sendJson(res, {
      ...head,
      object: "chat.completion",
      choices: [{ index: 0, message, finish_reason: finish }],
      usage,
    });
  }
  const event = (fields) => `data: ${JSON.stringify({ ...head, object: "chat.completion.chunk", ...fields })}\n\n`;
  const choice = (delta, reason = null) => event({ choices: [{ index: 0, delta, finish_reason: reason }] });
  res.writeHead(200, { "content-type": "text/event-stream" });
  let pending = "";
  for (const [index, { delta, upTo }] of deltas.entries()) {
    if (dueAt(upTo) > now()) {
      if (pending) res.write(pending);
      pending = "";
      await waitUntil(dueAt(upTo));
      if (res.destroyed) return;
    }
    pending += choice(index ? delta : { role: "assistant", ...delta });
  }
  pending += choice({}, finish);
  if (body.stream_options?.include_usage) pending += event({ choices: [], usage });
  res.end(`${pending}data: [DONE]\n\n`);
}

const ROUTES = {
  "POST /v1/chat/completions": complete,
  "GET /v1/models": (_, res) =>
    sendJson(res, { object: "list", data: [{ id: "sim", object: "model", created: 0, owned_by: "sim" }] }),
  "GET /log": (_, res) => sendJson(res, log),
  "POST /reset": (body, res) => {
    reset(body);
    sendJson(res, { profile, rules, scale });
  },
};

reset({ profile: process.env.SIM_PROFILE, scale: Number(process.env.SIM_SCALE ?? 1) });
createServer({ keepAliveTimeout: 120_000 }, async (req, res) => {
  const route = ROUTES[`${req.method} ${req.url.split("?")[0]}`];
  if (!route) return res.writeHead(404, { "content-type": "text/plain" }).end("Not found");
  try {
    const raw = Buffer.concat(await req.toArray()).toString();
    await route(raw ? JSON.parse(raw) : {}, res);
  } catch (error) {
    if (res.headersSent) res.destroy();
    else sendJson(res, { error: { message: error.message } }, 400);
  }
}).listen(BASE_PORT, "127.0.0.1", () => process.send?.("ready"));
process.on("disconnect", () => process.exit());
