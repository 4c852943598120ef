import type { Evidence } from "../contracts/opinion.ts";
import type { Message, Reply } from "../model/model.ts";
import { answerInstruction, answerReminder } from "./answer-instruction.ts";
import { fitPrompt, type Piece } from "./fit-prompt.ts";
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

/** What a revision adds to the prompt: the answer so far, and what was said against it, under this specialist's ids. */
export type Objections = { answer: string; against: string } | null;

interface Conversation {
  /** The evidence that the specialist had before its first call. */
  handed: Evidence[];
  objections: Objections;
  steps: Step[];
  /** Whether the model is offered any tool. */
  canCall: boolean;
}

/** The conversation in which a specialist writes its opinion, and the evidence that fitted in it. */
export function answerPrompt(workspace: Workspace, { handed, objections, steps, canCall }: Conversation, room: number) {
  const { request } = workspace.input;
  const history = historyPieces(workspace);
  const evidence = evidencePieces(workspace);
  const failures = workspace.toolCalls.filter(({ by, error }) => by === "code" && error);

  const { messages, shown } = fitPrompt<Piece>(room, [...history, ...evidence], (pieces) => {
    const kept = new Set(pieces);
    const unshown = new Map(evidence.filter((piece) => kept.has(piece)).map((piece) => [piece.item, piece]));
    // Each item is written out once, where it first comes up.
    const take = (items: Evidence[]) => items.flatMap((item) => takeFrom(unshown, item));
    const first = take(handed);
    const items = first.map(({ item }) => item);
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
      `Request:\n${request}`,
      answerInstruction(workspace, items, canCall),
    );
    return [
      systemMessage(workspace),
      { role: "user", content: user },
      ...(objections ? showRevision(objections) : []),
      ...steps.flatMap((step) => showStep(step, take, answerReminder(workspace, items))),
    ];
  });
  const fitted = new Set(shown);
  return { messages, evidence: evidence.filter((piece) => fitted.has(piece)).map(({ item }) => item) };
}

/** As turns of the conversation: inside one message, small models copy the headings into their answer. */
const showRevision = ({ answer, against }: NonNullable<Objections>): Message[] => [
  { role: "assistant", content: answer },
  {
    role: "user",
    content: paragraphs(
      against,
      "Give your whole answer again, for the person who asked, and nothing else. Correct it where an objection is right, and keep it where it is not.",
    ),
  },
];

function showStep({ reply, results }: Step, take: (items: Evidence[]) => EvidencePiece[], reminder: string): Message[] {
  const answers = results.map(({ callId, evidence, error }, at): Message => {
    const fresh = take(evidence).map(({ text }) => text);
    const nothingNew = evidence.length ? "Nothing new: it is in the evidence above." : "Nothing found.";
    const result = error ? `Failed: ${error}` : fresh.join("\n") || nothingNew;
    return { role: "tool", callId, content: paragraphs(result, at === results.length - 1 && reminder) };
  });
  return [reply, ...answers];
}

function takeFrom(pieces: Map<Evidence, EvidencePiece>, item: Evidence): EvidencePiece[] {
  const piece = pieces.get(item);
  pieces.delete(item);
  return piece ? [piece] : [];
}
