import { z } from "zod";

export const Usage = z.object({
  calls: z.int(),
  inputTokens: z.int(),
  outputTokens: z.int(),
  /** How many of `inputTokens` the server found in its cache. It is absent if the server never reported that. */
  cachedTokens: z.int().optional(),
});
export type Usage = z.infer<typeof Usage>;

export const NO_USAGE: Usage = Object.freeze({ calls: 0, inputTokens: 0, outputTokens: 0 });

export const addUsage = (a: Usage, b: Usage): Usage => ({
  calls: a.calls + b.calls,
  inputTokens: a.inputTokens + b.inputTokens,
  outputTokens: a.outputTokens + b.outputTokens,
  ...((a.cachedTokens ?? b.cachedTokens) !== undefined && {
    cachedTokens: (a.cachedTokens ?? 0) + (b.cachedTokens ?? 0),
  }),
});
