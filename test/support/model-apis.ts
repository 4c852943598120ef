// A reply in the streaming form of each API that the local model server speaks besides chat completions.

interface PlainReply {
  words: string[];
  calls: { name: string; args?: unknown }[];
  inputTokens: number;
}

const named = (events: ({ type: string } & Record<string, unknown>)[]) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);

function responsesEvents({ words, calls, inputTokens }: PlainReply) {
  const items = calls.map(({ name, args = {} }, at) => ({
    type: "function_call",
    id: `fc_${at}`,
    call_id: `call_${at}`,
    name,
    arguments: JSON.stringify(args),
  }));
  const message = { type: "message", content: [{ type: "output_text", text: words.join(""), annotations: [] }] };
  const output = [
    { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "sealed" },
    ...(calls.length ? items : [message]),
  ];
  const usage = { input_tokens: inputTokens, output_tokens: 10, total_tokens: inputTokens + 10 };
  return named([
    ...words.map((delta) => ({ type: "response.output_text.delta", delta, content_index: 0 })),
    ...items.flatMap((item, output_index) => [
      { type: "response.output_item.added", output_index, item: { ...item, arguments: "" } },
      { type: "response.function_call_arguments.delta", output_index, delta: item.arguments },
    ]),
    { type: "response.completed", response: { id: "resp_1", status: "completed", output, usage } },
  ]);
}

/** Calls come after signed reasoning, which the API wants back. */
function anthropicEvents({ words, calls, inputTokens }: PlainReply) {
  const block = (index: number, content_block: object, deltas: object[]) => [
    { type: "content_block_start", index, content_block },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
  const thinking = [
    { type: "thinking_delta", thinking: "Hmm." },
    { type: "signature_delta", signature: "signed" },
  ];
  return named([
    {
      type: "message_start",
      message: { id: "msg_1", role: "assistant", content: [], usage: { input_tokens: inputTokens, output_tokens: 0 } },
    },
    ...(calls.length
      ? block(0, { type: "thinking", thinking: "" }, thinking)
      : block(
          0,
          { type: "text", text: "" },
          words.map((text) => ({ type: "text_delta", text })),
        )),
    ...calls.flatMap(({ name, args = {} }, at) =>
      block(
        at + 1,
        { type: "tool_use", id: `call_${at}`, name, input: {} },
        [...JSON.stringify(args)].map((partial_json) => ({ type: "input_json_delta", partial_json })),
      ),
    ),
    {
      type: "message_delta",
      delta: { stop_reason: calls.length ? "tool_use" : "end_turn" },
      usage: { output_tokens: 10 },
    },
    { type: "message_stop" },
  ]);
}

const ollamaLine = (message: object, more = {}) =>
  `${JSON.stringify({ message: { role: "assistant", content: "", ...message }, done: false, ...more })}\n`;

const ollamaEvents = ({ words, calls, inputTokens }: PlainReply) => [
  ...words.map((content) => ollamaLine({ content })),
  ...calls.map(({ name, args = {} }) => ollamaLine({ tool_calls: [{ function: { name, arguments: args } }] })),
  ollamaLine({}, { done: true, done_reason: "stop", prompt_eval_count: inputTokens, eval_count: 10 }),
];

export const OTHER_APIS: Record<string, (reply: PlainReply) => string[]> = {
  "/v1/responses": responsesEvents,
  "/v1/messages": anthropicEvents,
  "/api/chat": ollamaEvents,
};
