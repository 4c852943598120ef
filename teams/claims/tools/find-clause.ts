import { type Finding, tool, z } from "plenum-agents";

const FOR_CAUSE =
  'What event caused the damage or loss? Answer in JSON: {"cause": a few words, or "unknown" if the case does not say}';
const FOR_HEADING =
  'What event caused the loss? Answer in JSON: {"cause": a few words, "heading": the heading or page of the section that covers or excludes that cause}';

/** A small model that must start with a section's number picks one at random, so it chooses among the words alone. */
const headingOf = ({ source }: Finding) =>
  (source.split(" › ").at(-1) ?? source).replace(/^\S*[\d.)]\s+(?=\p{L})/u, "");

/**
 * A small model judges one clause well, and a whole policy badly. So it first names the section that deals with the cause
 * of the loss, and that section is put right before each specialist's question.
 */
export const findClause = tool({
  name: "find_clause",
  description: "Finds the clause that deals with the cause of the loss, or says that the case gives no cause.",
  schema: z.object({}),
  async run(_args, { read, passages, facts, attachments }): Promise<Finding[]> {
    // Asked whether a cause is stated, a small model guesses, and with the policy in sight it takes one from there.
    const stated = await read(z.object({ cause: z.string() }), FOR_CAUSE, { documents: false });
    if (stated?.cause.toLowerCase().startsWith("unknown")) {
      const text = "The case does not say what caused the loss, so cover cannot be judged until we have asked.";
      return [{ source: "The claim", text, answer: "no" }];
    }
    // The policy is among the attachments only if the case brings its own.
    const policy = passages.filter(
      ({ file }) => Boolean(facts.ownPolicy) === attachments.some(({ name }) => name === file),
    );
    const headings = [...new Set(policy.map(headingOf))];
    const reply =
      headings.length > 1 && (await read(z.object({ cause: z.string(), heading: z.enum(headings) }), FOR_HEADING));
    const chosen = policy.filter((passage) => reply && headingOf(passage) === reply.heading).slice(0, 2);
    return chosen.map(({ source, text, file, page, ocr, format }) => ({
      ...{ text, file, page, ocr, format },
      source: `${source} (the likeliest clause)`,
    }));
  },
});
