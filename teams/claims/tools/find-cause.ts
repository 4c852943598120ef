import { tool, z } from "plenum-agents";
import { languageOf, WORDS } from "./words.ts";

const QUESTION =
  'What event caused the damage or loss? Answer in JSON: {"cause": a few words, or "unknown" if the case does not say}';

/**
 * Asked whether a cause is stated, a small model guesses. Asked to name it, the model notices when it cannot, as long as
 * it has no policy in sight to take a cause from.
 */
export const findCause = tool({
  name: "find_cause",
  description: "Says so if the case does not give the cause of the loss.",
  schema: z.object({}),
  async run(_args, task) {
    const reply = await task.read(z.object({ cause: z.string() }), QUESTION, { documents: false });
    if (!reply?.cause.toLowerCase().startsWith("unknown")) return [];
    const text = WORDS.noCause(languageOf(task));
    return [{ source: "The claim", text, answer: "no" }];
  },
});
