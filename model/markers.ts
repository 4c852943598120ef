/** What may be a marker of a chat template: `<tag>`, `<|token|>`, `[TOOL_CALLS]`, or a fence with a language. */
export const MARKER =
  /<\|channel\|>(?:analysis|commentary|final)|<[^<>\s]{1,80}[>\s]|\[(?:\/?THINK|TOOL_[A-Z]{1,12})\]|◁\/?think▷|```tool_(?:code|call)/g;

/** The end of a text, where it may yet become a marker. */
export const MARKER_START =
  /(?:<\|channel\|>[a-z]{0,9}|<[^<>\s]{0,80}|\[\/?[A-Z_]{0,20}|◁\/?[a-z]{0,5}|`{1,3}(?:t[a-z_]{0,7})?)$/;

/** As in `Promise<ToolCall>`. */
const TYPE_ARGUMENT = /^<[A-Z][a-z]+[A-Z]/;

/** Each model family spells its markers differently, so they are known by their words. The first that fits counts. */
const MEANINGS = [
  ["close", /^.(?:\/|\|end_(?:of_)?)(?:\w+:)?(?:think(?:ing)?|thoughts?|reasoning)\|?[>\]▷]|^<channel\|>|\|>final$/i],
  [
    "open",
    /^.(?:\|start_|\|begin_of_)?(?:\w+:)?(?:think(?:ing)?|thoughts?|reasoning)\|?[>\]▷]|^<\|channel>|\|>analysis$/i,
  ],
  // A response or a result comes from a model that plays the tool's part too.
  [
    "call",
    /^[^./]*(?:tool|function)[_▁](?:call|use|code|re[qs])|^<(?:toolcall>|function=|\|python_tag)|\|>commentary$/i,
  ],
  ["noise", /^<[|｜].+[|｜]>$|^<(?:\/?answer|end_of_turn|turn\|)>$/],
] as const;

/** `open` and `close` stand around reasoning. Undefined for ordinary text, such as an HTML tag. */
export const meaningOf = (marker: string) =>
  TYPE_ARGUMENT.test(marker) ? undefined : MEANINGS.find(([, spelling]) => spelling.test(marker))?.[0];
