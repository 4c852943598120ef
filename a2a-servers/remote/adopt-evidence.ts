import { z } from "zod";
import type { EvidenceList } from "../../agents/evidence-list.ts";
import type { NodeRun } from "../../agents/state.ts";
import { renameCitations } from "../../contracts/citations.ts";
import type { Document } from "../../contracts/document.ts";
import { messageOf } from "../../contracts/errors.ts";
import { fileTypeFor, fileTypeOf } from "../../contracts/file-types.ts";
import { notice } from "../../contracts/notices/notice.ts";
import { Evidence } from "../../contracts/opinion.ts";
import type { TaskInput } from "../../contracts/task.ts";
import { readDocument } from "../../documents/read-document.ts";
import { bestOfAttachments } from "../../documents/search/first-evidence.ts";
import { unreadPages } from "../../documents/unread-pages.ts";
import { isRecord } from "../../model/find-json.ts";
import type { TaskResult } from "../client/task-reader.ts";

/** What comes with an agent's text. */
export type Enclosures = Pick<TaskResult, "data" | "files">;

const MAX_ITEMS = 500;
/** How much of an agent's files, and of all its data, becomes evidence. */
const [FILE_TOKENS, DATA_CHARACTERS] = [4000, 20_000];

/** The data part in which a Plenum server gives its evidence. Any agent may send one. */
const EvidencePart = z.object({
  evidence: z.array(Evidence.extend({ tool: z.string().default("agent"), agent: z.string().default("") })),
});

const evidenceIn = (part: unknown) => EvidencePart.safeParse(part).data?.evidence ?? [];

/** Matches a line of a team's answer that names a specialist: a heading, or an entry in the list of sources. */
const SPEAKER = /^(?:## ([\w-]+)|- ([\w-]+) \[)/;

/** Takes in the evidence that came with an answer, and puts the answer's citations under this list's ids. */
export function adoptEvidence(
  list: EvidenceList,
  answer: string,
  data: unknown[],
): { text: string; items: Evidence[] } {
  const theirs = data.flatMap(evidenceIn).slice(0, MAX_ITEMS);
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

/** Makes evidence of an agent's files and of its other data. What cannot be read, or does not fit, is named in a notice. */
export async function readEnclosures({ data, files }: Enclosures, input: TaskInput, run: NodeRun): Promise<Evidence[]> {
  const {
    specialist: { name: agent },
    evidence,
    notices,
    signal,
  } = run;
  const attachments: Document[] = [];
  for (const [at, { name, mediaType, bytes }] of files.entries()) {
    const file = (name || `file-${at + 1}`) + (fileTypeOf(name) || !bytes ? "" : (fileTypeFor(mediaType) ?? ""));
    try {
      if (bytes) attachments.push(await readDocument(file, bytes, { signal }));
      else notices.push(notice("unread_pages.agent_link", { agent, file }));
    } catch (error) {
      signal.throwIfAborted();
      notices.push(notice("unread_pages.from_agent", { agent, file, error: messageOf(error) }));
    }
  }
  notices.push(...attachments.flatMap(unreadPages));
  const { passages, cut } = await bestOfAttachments({ ...input, attachments }, FILE_TOKENS);

  const source = `Data from ${agent}`;
  const values = data.flatMap(besideEvidence);
  const json = values.map((value) => JSON.stringify(value)).join("\n");
  const isCut = json.length > DATA_CHARACTERS;
  const ofData = json
    ? [
        {
          source,
          text: json.slice(0, DATA_CHARACTERS),
          format: "plain" as const,
          ...(!isCut && { data: values.length > 1 ? values : values[0] }),
        },
      ]
    : [];
  const partial = isCut ? [...cut, source] : cut;
  if (partial.length) notices.push(notice("dropped_evidence.from_agent", { agent, files: partial }));
  return evidence.add("agent", [...ofData, ...passages], -1);
}

/**
 * Returns the rest of a data part, without its evidence. A Plenum server's other fields are skipped, since its answer's
 * text repeats them.
 */
function besideEvidence(part: unknown): unknown[] {
  if (!isRecord(part) || !EvidencePart.safeParse(part).success) return [part];
  const { evidence: _, ...rest } = part;
  return "caseId" in rest || !Object.keys(rest).length ? [] : [rest];
}
