import type { Evidence } from "../contracts/opinion.ts";
import type { Message, Reply } from "../model/model.ts";
import { fitPrompt, type Piece } from "./fit-prompt.ts";
import { languageOf } from "./language-of.ts";
import {
  type EvidencePiece,
  evidencePieces,
  historyPieces,
  paragraphs,
  section,
  systemMessage,
} from "./prompt-parts.ts";
import type { Workspace } from "./workspace.ts";

/** One step of the tool loop: the model's calls, and what each gave. */
export interface Step {
  reply: Reply;
  results: { callId: string; evidence: Evidence[]; error: string | null }[];
}

/** What a revision adds to the prompt: the answer so far and the objections, as text under this specialist's ids. */
export type Objections = string | null;

/**
 * The conversation in which a specialist writes its opinion. `handed` is the evidence that it had before its first call.
 * Also gives the evidence that fitted.
 */
export function answerPrompt(
  workspace: Workspace,
  handed: Evidence[],
  objections: Objections,
  steps: Step[],
  room: number,
) {
  const { request, peers } = workspace.input;
  const history = historyPieces(workspace);
  const evidence = evidencePieces(workspace);
  const failures = workspace.toolCalls.filter(({ by, error }) => by === "code" && error);

  const { messages, shown } = fitPrompt<Piece>(room, [...history, ...evidence], (pieces) => {
    const kept = new Set(pieces);
    const unshown = new Map(evidence.filter((piece) => kept.has(piece)).map((piece) => [piece.item, piece]));
    // Each item is written out once, where it first comes up.
    const take = (items: Evidence[]) => items.flatMap((item) => takeFrom(unshown, item));
    const first = take(handed);
    const user = paragraphs(
      section(
        "Earlier in this case",
        history.filter((piece) => kept.has(piece)).map(({ text }) => text),
      ),
      section(
        "Evidence",
        first.map(({ text }) => text),
      ),
      section(
        "Lookups that failed",
        failures.map(({ tool, error }) => `- ${tool}: ${error}`),
      ),
      peers.length > 0 && `Also consulted: ${peers.map(({ name }) => name).join(", ")}. Leave their subjects to them.`,
      `Request:\n${request}`,
      objections,
      instruction(request, objections !== null, first[0]?.item),
    );
    return [
      systemMessage(workspace),
      { role: "user", content: user },
      ...steps.flatMap((step) => showStep(step, take)),
    ];
  });
  const fitted = new Set(shown);
  return { messages, evidence: evidence.filter((piece) => fitted.has(piece)).map(({ item }) => item) };
}

function instruction(request: string, revising: boolean, example: Evidence | undefined): string {
  const task = revising
    ? "Write your whole answer again: correct it where an objection is right, and keep it where it is not."
    : "Answer your part of the request, briefly.";
  const citing = example
    ? ` Take facts and sums only from the evidence and the request, and put the item's id after each, like [${example.id}]. Say so where they do not tell.`
    : "";
  return `${task}${citing} Write in ${languageOf(request)}.`;
}

function showStep({ reply, results }: Step, take: (items: Evidence[]) => EvidencePiece[]): Message[] {
  const answers = results.map(({ callId, evidence, error }): Message => {
    const fresh = take(evidence).map(({ text }) => text);
    const nothingNew = evidence.length ? "Nothing new. Answer from the evidence above." : "Nothing found.";
    return { role: "tool", callId, content: error ? `Failed: ${error}` : fresh.join("\n") || nothingNew };
  });
  return [reply, ...answers];
}

function takeFrom(pieces: Map<Evidence, EvidencePiece>, item: Evidence): EvidencePiece[] {
  const piece = pieces.get(item);
  pieces.delete(item);
  return piece ? [piece] : [];
}
