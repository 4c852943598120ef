import { z } from "zod";
import { PlenumError } from "../../contracts/errors.ts";
import type { Endpoint } from "../../contracts/team.ts";
import { parseAddress } from "../../model/address.ts";
import { askServer, isSameModel, listModels, nameModels } from "../../model/ask-server.ts";
import { EMBEDDED_ENDPOINT } from "../../model/chat-source.ts";
import type { Message, Model } from "../../model/model.ts";
import { seconds } from "../terminal.ts";
import { type Check, check, fail, ok, warn } from "./check.ts";

const SMALL_WINDOW = 8000;
const CALLER = "doctor";

const ask = (content: string): Message[] => [
  { role: "system", content: "Do exactly what is asked." },
  { role: "user", content },
];

/** Makes real calls to the model. It stops at a failure that would make all the later checks fail too. */
export async function* checkModel(model: Model, configured?: Endpoint): AsyncGenerator<Check> {
  // Only a model on the configured server gets the server checks. For any other model, only the calls are tried.
  const endpoint = configured && parseAddress(configured).baseUrl === model.endpoint ? configured : undefined;
  if (endpoint) {
    const listed = await listModels(endpoint).catch((error: PlenumError) => error);
    if (listed instanceof PlenumError && listed.code === "model_unreachable") {
      yield { name: "reachable", ...fail(listed.message) };
      return;
    }
    yield { name: "reachable", ...ok("the server answers") };
    yield { name: "model present", ...presence(model, endpoint, listed) };
  }

  const pace = { firstAt: 0, lastAt: 0, pieces: 0, tokens: 0 };
  const startedAt = performance.now();
  const streaming = await check("streaming", async (signal) => {
    await model.write({
      caller: CALLER,
      signal,
      prompt: () => ask("Count from 1 to 20, with commas between the numbers."),
      maxTokens: 80,
      onText() {
        pace.lastAt = performance.now();
        if (pace.pieces++ === 0) pace.firstAt = pace.lastAt;
      },
      onReset: () => Object.assign(pace, { pieces: 0 }),
      onUsage: ({ outputTokens }) => Object.assign(pace, { tokens: outputTokens }),
    });
    return pace.pieces > 1
      ? ok(`first text after ${seconds(pace.firstAt - startedAt)}`)
      : warn("The answer came in one piece, so text will show only when it is complete.");
  });
  yield streaming;
  if (streaming.result === "FAIL") return;

  yield await check("structured output", (signal) => checkChoice(model, signal));
  yield await check("tool calls", (signal) => checkTools(model, signal));
  yield await check("window", () => checkWindow(model, endpoint));
  const writingMs = pace.lastAt - (pace.pieces > 1 ? pace.firstAt : startedAt);
  yield { name: "speed", ...ok(`${Math.round((1000 * pace.tokens) / Math.max(writingMs, 1))} tokens per second`) };
}

function presence({ name }: Model, endpoint: Endpoint, listed: string[] | PlenumError) {
  if (listed instanceof PlenumError) return warn(`The server gave no list of models. ${listed.message}`);
  if (listed.some((known) => isSameModel(known, name))) return ok("the server lists it");
  const problem = `The server does not list ${name}, and may answer with another model. Load it, or correct its name.`;
  return fail(problem + nameModels(parseAddress(endpoint), listed));
}

async function checkChoice(model: Model, signal: AbortSignal) {
  let requests = 0;
  await model.choose({
    caller: CALLER,
    signal,
    prompt: () => ask('What colour is grass? Reply with JSON: {"colour": "green" or "red" or "blue"}.'),
    schema: z.object({ colour: z.enum(["green", "red", "blue"]) }),
    maxTokens: 60,
    onUsage: () => requests++,
  });
  return requests === 1 ? ok("a choice fitted its schema") : warn(`A valid choice took ${requests} requests.`);
}

async function checkTools(model: Model, signal: AbortSignal) {
  const parameters = z.toJSONSchema(z.object({ city: z.string() }));
  const tools = [{ name: "get_weather", description: "Gives the weather in a city.", parameters }];
  const request = { caller: CALLER, signal, tools, maxTokens: 100 };
  const messages = ask("Use the get_weather tool to find the weather in Oslo.");
  const reply = await model.write({ ...request, prompt: () => messages });
  if (!reply.calls.some(({ name }) => name === "get_weather")) {
    return warn(
      `${reply.toolsRefused ? "The server refused tools, or their calls were unreadable" : "The model did not call the tool"}. ` +
        "Specialists will answer from their grounding alone. Use a model and chat template made for tools" +
        (model.endpoint === EMBEDDED_ENDPOINT
          ? "."
          : " (llama.cpp needs --jinja, and vLLM --enable-auto-tool-choice)."),
    );
  }
  const results = reply.calls.map(({ id }): Message => ({ role: "tool", callId: id, content: "Snow, -3 C." }));
  await model.write({ ...request, prompt: () => [...messages, reply, ...results] });
  return ok("it called a tool, and took the result");
}

async function checkWindow(model: Model, endpoint?: Endpoint) {
  // The server is asked again, since one that loads models on demand reports the window only after loading.
  const told = endpoint && (await askServer(parseAddress(endpoint), model.name)).window;
  const tokens = told ?? (await model.window());
  const source = told
    ? "as the server reports"
    : "from PLENUM_CONTEXT_TOKENS or its default, since the server does not report it";
  const detail = endpoint ? `${tokens} tokens, ${source}` : `${tokens} tokens`;
  return tokens < SMALL_WINDOW
    ? warn(
        `${detail}. Evidence will be dropped: raise ${endpoint ? "the server's context length" : "PLENUM_CONTEXT_TOKENS"}.`,
      )
    : ok(detail);
}
