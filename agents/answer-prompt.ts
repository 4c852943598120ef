import type { Evidence } from "../contracts/opinion.ts";
import type { Message, Reply } from "../model/model.ts";
import { fitPrompt, type Piece } from "./fit-prompt.ts";
import { ITS_OWN_LANGUAGE, languageOf } from "./language-of.ts";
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
      instruction(workspace, first[0]?.item),
    );
    return [
      systemMessage(workspace),
      { role: "user", content: user },
      ...(objections ? showRevision(objections) : []),
      ...steps.flatMap((step) => showStep(step, take)),
    ];
  });
  const fitted = new Set(shown);
  return { messages, evidence: evidence.filter((piece) => fitted.has(piece)).map(({ item }) => item) };
}

/** It comes last, where a small model heeds it most. With no peers and no evidence, the specialist's own prompt rules. */
function instruction({ input: { request, peers }, assignment }: Workspace, example: Evidence | undefined): string {
  const { name, description } = assignment.specialist;
  const language = languageOf(request);
  const lines = [
    peers.length > 0 &&
      `Also consulted: ${peers.map(({ name }) => name).join(", ")}. Leave their subjects to them. Your part: ${description}`,
    example &&
      "No call is needed if the evidence covers your part. Take facts and sums only from the evidence and the request, and say so if they do not tell.",
    (example || language !== ITS_OWN_LANGUAGE) && `Write in ${language}.`,
    example && language !== ITS_OWN_LANGUAGE && "Put only a source's exact words in quotation marks, untranslated.",
    example &&
      `Answer ${peers.length ? `the ${name} part alone, ` : ""}in plain words, concisely, in a few sentences that cite the evidence ("According to [${example.id}], ...").`,
  ];
  return lines.filter(Boolean).join("\n");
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
