import { isRecord, parseJson } from "./find-json.ts";

const DATA = "data:";
const TEXT_FIELDS = new Set(["content", "reasoning_content", "reasoning"]);

/** A chunk of a chat completion that only adds `text` to one field of the reply. */
interface TextChunk {
  chunk: object;
  delta: Record<string, unknown>;
  field: string;
  text: string;
}

/**
 * Takes the server-sent events that arrived together, and joins each run of text chunks into one. Reading a chunk costs
 * the client and LangChain far more than its few characters are worth, so a process that has fallen behind the server
 * would otherwise fall further behind. Nothing waits here: a token that arrives alone is passed on alone.
 */
export function joinChunks(events: string[]): string[] {
  if (events.length < 2) return events;
  const runs: (string | TextChunk)[] = [];
  for (const event of events) {
    const next = textChunkIn(event);
    const last = runs.at(-1);
    if (next && typeof last === "object" && last.field === next.field) last.text += next.text;
    else runs.push(next ?? event);
  }
  return runs.map((run) => {
    if (typeof run === "string") return run;
    run.delta[run.field] = run.text;
    return `${DATA} ${JSON.stringify(run.chunk)}`;
  });
}

function textChunkIn(event: string): TextChunk | undefined {
  const chunk = event.startsWith(DATA) && parseJson(event.slice(DATA.length));
  if (!isRecord(chunk) || chunk.usage || chunk.timings || chunk.error) return undefined;
  const choice: unknown = Array.isArray(chunk.choices) && chunk.choices.length === 1 && chunk.choices[0];
  if (!isRecord(choice) || choice.finish_reason || choice.logprobs || choice.usage || choice.error) return undefined;
  const { delta } = choice;
  if (!isRecord(delta)) return undefined;
  const [field = "", other] = Object.keys(delta).filter((name) => name !== "role" && delta[name]);
  const text = delta[field];
  return !other && TEXT_FIELDS.has(field) && typeof text === "string" ? { chunk, delta, field, text } : undefined;
}
