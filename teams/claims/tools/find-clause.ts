import { type Finding, tool, z } from "plenum-agents";

const FOR_CAUSE =
  'What event caused the damage or loss? Answer in JSON: {"cause": a few words, or "unknown" if the case does not say';

/**
 * A small model judges one clause well, and a whole policy badly. So it first names the cause of the loss and the passage
 * that deals with it, and that passage is put right before each specialist's question.
 */
export const findClause = tool({
  name: "find_clause",
  description: "Finds the clause that deals with the cause of the loss, or says that the case gives no cause.",
  schema: z.object({}),
  async run(_args, { read, passages, facts, attachments }): Promise<Finding[]> {
    // The policy is among the attachments only if the case brings its own.
    const policy = passages.filter(
      ({ file }) => Boolean(facts.ownPolicy) === attachments.some(({ name }) => name === file),
    );
    const placeOf = ({ source }: Finding) => source.split(" › ").at(-1) ?? source;
    const places = [...new Set(policy.map(placeOf))];
    const reply =
      places.length > 1
        ? await read(
            z.object({ cause: z.string(), clause: z.enum(places) }),
            `${FOR_CAUSE}, "clause": the heading or page of the clause that covers or excludes that cause}`,
          )
        : await read(z.object({ cause: z.string() }), `${FOR_CAUSE}}`);
    // Asked whether a cause is stated, a small model guesses. Asked to name it, the model notices when it cannot.
    if (reply?.cause.toLowerCase().startsWith("unknown")) {
      const text = "The case does not say what caused the loss, so cover cannot be judged until we have asked.";
      return [{ source: "The claim", text, answer: "no" }];
    }
    const chosen = policy.filter((passage) => reply && "clause" in reply && placeOf(passage) === reply.clause);
    return chosen.slice(0, 2).map(({ source, text, file, page, ocr, format }) => ({
      ...{ text, file, page, ocr, format },
      source: `${source} (the clause on this cause)`,
    }));
  },
});
