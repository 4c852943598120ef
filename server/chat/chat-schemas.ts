import { z } from "zod";
import { FactValues } from "../../contracts/facts.ts";
import { SummaryStyle } from "../../contracts/team.ts";

const Part = z.object({
  type: z.string(),
  text: z.string().nullish(),
  file: z.object({ filename: z.string().nullish(), file_data: z.string().nullish() }).nullish(),
  image_url: z.union([z.string(), z.object({ url: z.string() })]).nullish(),
});
export type Part = z.infer<typeof Part>;

/** Other keys, such as `temperature` and `tools`, are accepted and ignored: a team has its own. */
export const ChatRequest = z.object({
  model: z.string(),
  messages: z.array(z.object({ role: z.string(), content: z.union([z.string(), z.array(Part)]).nullish() })),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  n: z.literal(1).nullish(),
  /** These three are Plenum's own, and mean what they do for a new case. */
  facts: FactValues.optional(),
  summary: SummaryStyle.optional(),
  encoding: z.string().optional(),
});
export type ChatRequest = z.infer<typeof ChatRequest>;

export const ChatCompletion = z.object({
  id: z.string(),
  object: z.literal("chat.completion"),
  created: z.int(),
  model: z.string(),
  choices: z.array(
    z.object({
      index: z.int(),
      message: z.object({ role: z.literal("assistant"), content: z.string(), refusal: z.null() }),
      logprobs: z.null(),
      finish_reason: z.literal("stop"),
    }),
  ),
  usage: z.object({
    prompt_tokens: z.int(),
    completion_tokens: z.int(),
    total_tokens: z.int(),
    prompt_tokens_details: z.object({ cached_tokens: z.int() }).optional(),
  }),
});
export type ChatCompletion = z.infer<typeof ChatCompletion>;

export const ChatModel = z.object({
  id: z.string(),
  object: z.literal("model"),
  created: z.int(),
  owned_by: z.string(),
  /** The title of a team that has one. */
  name: z.string().optional(),
});
export type ChatModel = z.infer<typeof ChatModel>;

export const ChatModelList = z.object({ object: z.literal("list"), data: z.array(ChatModel) });
