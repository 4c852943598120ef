import { z } from "zod";
import type { EvidenceList } from "../../agents/evidence-list.ts";
import { renameCitations } from "../../contracts/citations.ts";
import { Evidence } from "../../contracts/opinion.ts";

const MAX_ITEMS = 500;

/** The data part in which a Plenum server gives its evidence. Any agent may send one. */
const EvidencePart = z.object({
  evidence: z.array(Evidence.extend({ tool: z.string().default("agent"), agent: z.string().default("") })),
});

/** Where a team's answer turns to one of its specialists: a heading, or a line of its sources. */
const SPEAKER = /^(?:## ([\w-]+)|- ([\w-]+) \[)/;

/** Takes in the evidence that came with an answer, and puts the answer's citations under this list's ids. */
export function adoptEvidence(
  list: EvidenceList,
  answer: string,
  data: unknown[],
): { text: string; items: Evidence[] } {
  const theirs = data.flatMap((part) => EvidencePart.safeParse(part).data?.evidence ?? []).slice(0, MAX_ITEMS);
  if (theirs.length === 0) return { text: answer, items: [] };
  const { items } = list.adopt(theirs);
  const ids = new Map(theirs.map(({ agent, id }, index) => [`${agent} ${id}`, items[index]?.id]));
  // Each specialist of a team counts its own ids from e1.
  const agents = new Set(theirs.map(({ agent }) => agent));
  let speaker = agents.size === 1 ? theirs[0]?.agent : undefined;
  const lines = answer.split("\n").map((line) => {
    const [, heading, source] = SPEAKER.exec(line) ?? [];
    if (agents.has(heading ?? source ?? "\n")) speaker = heading ?? source;
    return renameCitations(line, (id) => ids.get(`${speaker} ${id}`) ?? id);
  });
  return { text: lines.join("\n"), items: [...new Set(items)] };
}
