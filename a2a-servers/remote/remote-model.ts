import { z } from "zod";
import { paragraphs } from "../../agents/prompt-parts.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { enforceLimit } from "../../contracts/limits.ts";
import { AnswerFilter } from "../../model/answer-filter.ts";
import { countTokens } from "../../model/count-tokens.ts";
import { findJsonObjects } from "../../model/find-json.ts";
import type { ChooseRequest, Model, ModelRequest, Reply, WriteRequest } from "../../model/model.ts";
import type { Enclosures } from "./adopt-evidence.ts";

/** Sends an agent one text, in a context of its own. Streams the answer's text, and gives its data parts and files. */
export type Ask = (text: string, listener: { onText(text: string): void; onReset(): void }) => Promise<Enclosures>;

/** An agent does not report its window, so this many tokens are assumed to fit beside the request. */
const BESIDE_REQUEST_TOKENS = 15_000;

const ONLY_JSON = "Reply with that JSON object and nothing else.";
const SECOND_TRY = "A program reads your reply, and could not read the last one. Use exactly those keys and values.";

/** Someone else's agent, in the place of a specialist's model. It is offered no tools. */
export class RemoteModel implements Model {
  readonly name = "remote";
  readonly endpoint = "remote";
  readonly maxOutputTokens = 0;

  constructor(
    private readonly ask: Ask,
    private readonly request: string,
  ) {}

  async window(): Promise<number> {
    return countTokens(this.request) + BESIDE_REQUEST_TOKENS;
  }

  async write(request: WriteRequest): Promise<Reply & Enclosures> {
    const { text, data, files } = await this.#send(await this.#flatten(request), request);
    const content = text || data.map((part) => `\`\`\`json\n${JSON.stringify(part)}\n\`\`\``).join("\n\n");
    if (!content && !files.length) throw failure("finished its task with no text");
    enforceLimit("MAX_AGENT_ANSWER_CHARACTERS", content.length, `The answer of ${request.caller}`);
    if (!text) request.onText?.(content);
    return { role: "assistant", content, calls: [], truncated: false, toolsRefused: false, data, files };
  }

  async choose<Value>(request: ChooseRequest<Value>): Promise<Value> {
    const question = paragraphs(await this.#flatten(request), ONLY_JSON);
    for (const prompt of [question, paragraphs(question, SECOND_TRY)]) {
      const value = readChoice(request.schema, prompt, await this.#send(prompt, {}));
      if (value !== undefined) return value;
    }
    throw failure("was asked twice for a choice in JSON, and gave none that could be read");
  }

  async #flatten({ prompt }: ModelRequest): Promise<string> {
    return paragraphs(
      ...prompt(await this.window()).map(({ role, content }) =>
        role === "assistant" ? `Your answer:\n${content}` : content,
      ),
    );
  }

  /** Many agents pass on their model's reasoning in tags such as `<think>`, so the text is filtered. */
  async #send(prompt: string, listener: Pick<WriteRequest, "onText" | "onReset">) {
    let filter = new AnswerFilter(listener, false);
    let characters = 0;
    const { data, files } = await this.ask(prompt, {
      onText(text) {
        characters += text.length;
        enforceLimit("MAX_AGENT_ANSWER_CHARACTERS", characters, "its answer");
        filter.push(text);
      },
      onReset() {
        filter.withdraw();
        filter = new AnswerFilter(listener, false);
        characters = 0;
      },
    });
    filter.end(false);
    filter.show(filter.markup);
    return { text: filter.answer, data, files };
  }
}

const failure = (problem: string) =>
  new PlenumError("agent_failed", `The agent ${problem}. Check that agent, then ask again.`);

/**
 * Finds the one valid choice in an agent's text or data parts. If two differ, there is none. An object that appeared in
 * the prompt does not count, since an agent that repeats a peer's "agree" has not agreed.
 */
function readChoice<Value>(
  schema: z.ZodType<Value>,
  prompt: string,
  { text, data }: { text: string; data: unknown[] },
): Value | undefined {
  const quoted = new Set(findJsonObjects(prompt).map((object) => JSON.stringify(object)));
  // Asked about one peer, an agent often leaves out that peer's name.
  const [key, ...others] = schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
  const readings = (object: unknown) => (key && others.length === 0 ? [object, { [key]: object }] : [object]);
  const valid = [...data, ...findJsonObjects(text)]
    .filter((object) => !quoted.has(JSON.stringify(object)))
    .flatMap(readings)
    .flatMap((reading) => schema.safeParse(reading).data ?? []);
  return new Set(valid.map((value) => JSON.stringify(value))).size === 1 ? valid[0] : undefined;
}
