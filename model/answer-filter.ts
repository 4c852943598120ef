/** What may be a marker of a chat template: `<tag>`, `<|token|>`, `[TOOL_CALLS]`, or a fence with a language. */
const MARKER =
  /<\|channel\|>(?:analysis|commentary|final)|<[^<>\s]{1,80}[>\s]|\[(?:\/?THINK|TOOL_[A-Z]{1,12})\]|◁\/?think▷|```tool_(?:code|call)/g;

/** The end of a text, where it may yet become a marker. */
const MARKER_START =
  /(?:<\|channel\|>[a-z]{0,9}|<[^<>\s]{0,80}|\[\/?[A-Z_]{0,20}|◁\/?[a-z]{0,5}|`{1,3}(?:t[a-z_]{0,7})?)$/;

/** A type argument in code, such as `Promise<ToolCall>`, is not a marker. */
const TYPE_ARGUMENT = /^<[A-Z][a-z]+[A-Z]/;

/** Each model family spells its markers differently, so they are known by their words. The first that fits counts. */
const MEANINGS = [
  ["close", /^.(?:\/|\|end_(?:of_)?)(?:\w+:)?(?:think(?:ing)?|thoughts?|reasoning)\|?[>\]▷]|^<channel\|>|\|>final$/i],
  [
    "open",
    /^.(?:\|start_|\|begin_of_)?(?:\w+:)?(?:think(?:ing)?|thoughts?|reasoning)\|?[>\]▷]|^<\|channel>|\|>analysis$/i,
  ],
  // This also matches a tool's response or result, which a model writes when it plays the tool's part too.
  [
    "call",
    /^[^./]*(?:tool|function)[_▁](?:call|use|code|re[qs])|^<(?:toolcall>|function=|\|python_tag)|\|>commentary$/i,
  ],
  ["noise", /^<[|｜].+[|｜]>$|^<(?:\/?answer|end_of_turn|turn\|)>$/],
] as const;

/** `open` and `close` stand around reasoning. Undefined for ordinary text, such as an HTML tag. */
const meaningOf = (marker: string) =>
  TYPE_ARGUMENT.test(marker) ? undefined : MEANINGS.find(([, spelling]) => spelling.test(marker))?.[0];

const BLANK_START = /^[\s\p{Cc}\p{Cf}]+/u;
/** `JSON_START` is how a tool call in bare JSON starts. `UNDECIDED` matches a start that is too short to tell. */
const JSON_START = /^(?:```(?:json)?\s*)?(?:\[\s*)?\{/;
const UNDECIDED = /^(?:`{1,3}(?:j|js|json?)?\s*)?(?:\[\s*)?$/;

/** Sorts a model's content, as it streams, into answer, reasoning and what may be a tool call. */
export class AnswerFilter {
  /** All that was passed on since the last reset. */
  answer = "";
  reasoning = "";
  /** The text from the first sign of a tool call to the end. If it turns out to be no call, pass it to `show`. */
  markup = "";
  /** Reasoning ended at a closing tag that nothing had opened. */
  unopened = false;
  #state: "answer" | "thought" | "markup" | "undecided";
  #pending = "";
  #held = "";
  #previous = "";

  /** With `holdBack`, nothing is passed on until reasoning has closed or the reply has ended. */
  constructor(
    private readonly listener: { onText?(text: string): void; onReset?(): void },
    holdBack: boolean,
  ) {
    this.#state = holdBack ? "undecided" : "answer";
  }

  push(piece: string): void {
    const text = this.#pending + piece;
    const end = MARKER_START.exec(text)?.index ?? text.length;
    this.#pending = text.slice(end);
    this.#read(text.slice(0, end));
  }

  end(truncated: boolean): void {
    this.#read(this.#pending);
    this.#pending = "";
    const held = this.#held;
    this.#held = "";
    if (this.#state === "answer") this.show(held);
    // A tag that opens within a line of the answer and never closes was part of the answer.
    else if (this.#state === "thought" && !truncated && /[^\n]$/.test(this.answer)) this.show(held);
    else if (this.#state === "thought" || truncated) this.reasoning += held;
    else if (this.#state === "undecided") {
      this.#state = "answer";
      this.push(held);
      this.end(false);
    }
  }

  show(text: string): void {
    const shown = this.answer ? text : text.replace(BLANK_START, "");
    if (!shown) return;
    this.answer += shown;
    this.listener.onText?.(shown);
  }

  withdraw(): void {
    if (this.answer) this.listener.onReset?.();
    this.answer = "";
  }

  #read(text: string): void {
    let from = 0;
    for (const { 0: marker, index } of text.matchAll(MARKER)) {
      this.#take(text.slice(from, index));
      // A marker inside inline code is ordinary text.
      const meaning = this.#previous.endsWith("`") && this.#state !== "thought" ? undefined : meaningOf(marker);
      if (meaning) this.#meet(marker, meaning);
      else this.#take(marker);
      from = index + marker.length;
    }
    this.#take(text.slice(from));
  }

  #take(text: string): void {
    if (!text) return;
    this.#previous = text;
    if (this.#state === "markup") this.markup += text;
    else if (this.#state !== "answer") this.#held += text;
    else if (this.answer) this.show(text);
    else {
      const start = (this.#held + text).trimStart();
      this.#held = "";
      if (start.length < 100 && UNDECIDED.test(start)) this.#held = start;
      else if (JSON_START.test(start)) this.#beginMarkup(start);
      else this.show(start);
    }
  }

  #meet(marker: string, meaning: ReturnType<typeof meaningOf>): void {
    this.#previous = marker;
    if (meaning === "noise" && this.#state !== "markup") return;
    if (meaning === "close") {
      if (this.#state !== "thought") {
        this.unopened = true;
        this.reasoning += this.answer + this.markup;
        this.markup = "";
        this.withdraw();
      }
      this.reasoning += this.#held;
      this.#held = "";
      this.#state = "answer";
    } else if (this.#state === "markup") this.markup += marker;
    else if (meaning === "open") {
      this.#state = "thought";
      this.#held += marker;
    } else if (this.#state === "answer") this.#beginMarkup(this.#held + marker);
    else this.#held += marker;
  }

  #beginMarkup(start: string): void {
    this.#state = "markup";
    this.markup = start;
    this.#held = "";
  }
}

/** Whether held-back text starts as JSON does, and not with a tag. */
export const startsAsJson = (markup: string): boolean => JSON_START.test(markup);
