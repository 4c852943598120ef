import { z } from "zod";
import { citedEvidence } from "../contracts/citations.ts";
import { languageOf } from "../contracts/language.ts";
import type { Critique, Evidence, Opinion } from "../contracts/opinion.ts";
import type { TaskInput } from "../contracts/task.ts";
import { withoutCitations } from "../contracts/without-citations.ts";
import { countTokens } from "../model/count-tokens.ts";
import type { Model } from "../model/model.ts";
import { fitPrompt, type Piece } from "./fit-prompt.ts";
import { ground } from "./ground.ts";
import {
  evidencePieces,
  historyPieces,
  paragraphs,
  section,
  showEvidence,
  showFlags,
  systemMessage,
} from "./prompt-parts.ts";
import { REMARK_TOKENS, Remark } from "./take-position.ts";
import { toolsOf } from "./tools-of.ts";
import type { Workspace } from "./workspace.ts";

type CritiqueInput = Extract<TaskInput, { kind: "critique" }>;

/** A peer's opinion as this reviewer reads it, and the items that it cites, under this reviewer's ids. */
interface Submission {
  author: string;
  text: string;
  cited: Evidence[];
}

/** The reason comes first, so that the verdict follows from it. */
const Verdict = z.object({ reason: Remark, verdict: z.enum(["agree", "object"]) });

/** The share of the window that one call's opinions, their evidence and their verdicts may take. */
const BATCH_SHARE = 0.7;
const USUAL_VERDICT_TOKENS = 120;

/** One call gives a verdict on every peer. Opinions are never cut: those that do not fit go in a further call. */
export async function writeCritiques(workspace: Workspace, model: Model, input: CritiqueInput): Promise<Critique[]> {
  if (!input.own) await ground(workspace, (await toolsOf(workspace)).grounding);
  const own = workspace.evidence.items;
  const submissions = input.opinions.map((opinion) => submit(workspace, input, opinion));
  const room =
    ((await model.window()) - countTokens(workspace.assignment.specialist.prompt + input.request)) * BATCH_SHARE;
  const critiques: Critique[] = [];
  for (const batch of inBatches(submissions, room))
    critiques.push(...(await judge(workspace, model, input, own, batch)));
  return critiques;
}

function submit({ evidence }: Workspace, { objections }: CritiqueInput, opinion: Opinion): Submission {
  const { items, translate } = evidence.adopt(opinion.evidence);
  const earlier = objections.find(({ to }) => to === opinion.agent);
  const text = paragraphs(
    `Opinion of ${opinion.agent}${opinion.stance ? ` (${opinion.stance})` : ""}:\n${translate(opinion.text)}`,
    section("Checks on it found", showFlags(opinion.flags)),
    earlier && `You objected to the version before: ${withoutCitations(earlier.text)}`,
    earlier?.reply && `${opinion.agent} replied: ${withoutCitations(earlier.reply)}`,
  );
  return { author: opinion.agent, text, cited: items };
}

/** A few reasons may all run long, but many even out. */
const tokensForVerdicts = (count: number) => Math.min(count * REMARK_TOKENS, (count + 7) * USUAL_VERDICT_TOKENS);

function inBatches(submissions: Submission[], room: number): Submission[][] {
  const batches: Submission[][] = [];
  let used = 0;
  for (const submission of submissions) {
    const cost = countTokens([submission.text, ...submission.cited.map(showEvidence)].join("\n"));
    const batch = batches.at(-1);
    const fits = batch && used + cost + tokensForVerdicts(batch.length + 1) <= room;
    if (fits) batch.push(submission);
    else batches.push([submission]);
    used = fits ? used + cost : cost;
  }
  return batches;
}

async function judge(workspace: Workspace, model: Model, input: CritiqueInput, own: Evidence[], batch: Submission[]) {
  const authors = batch.map(({ author }) => author);
  const cited = new Set(batch.flatMap((submission) => submission.cited));
  const evidence = evidencePieces(workspace, [...new Set([...own, ...cited])]);
  const history = historyPieces(workspace);
  const ownView = input.own
    ? [{ text: `Your own opinion${input.own.stance ? ` (${input.own.stance})` : ""}:\n${input.own.text}`, rank: -0.5 }]
    : [];
  let unseen = 0;

  const verdicts = await model.choose({
    ...workspace.call,
    schema: z.object(Object.fromEntries(authors.map((author) => [author, Verdict]))),
    maxTokens: tokensForVerdicts(batch.length),
    prompt(room) {
      const { messages, shown } = fitPrompt<Piece>(room, [...history, ...evidence, ...ownView], (pieces) => {
        const kept = (group: Piece[]) => group.filter((piece) => pieces.includes(piece)).map(({ text }) => text);
        const user = paragraphs(
          section("Earlier in this case", kept(history)),
          section("Evidence", kept(evidence)),
          `Request:\n${input.request}`,
          ...kept(ownView),
          ...batch.map(({ text }) => text),
          critiqueInstruction(authors, input.request),
        );
        return [systemMessage(workspace), { role: "user", content: user }];
      });
      unseen = evidence.filter((piece) => cited.has(piece.item) && !shown.includes(piece)).length;
      return messages;
    },
  });
  if (unseen)
    workspace.note(
      "dropped_evidence",
      `reviewed without ${unseen} of the items that its peers cited: they did not fit the model's window.`,
    );
  return Object.entries(verdicts).map(([to, { verdict, reason }]): Critique => {
    const items = citedEvidence(reason, workspace.evidence.items);
    return {
      round: input.round,
      from: workspace.call.caller,
      to,
      verdict,
      text: reason,
      ...(items.length ? { evidence: items } : {}),
    };
  });
}

function critiqueInstruction(authors: string[], request: string): string {
  const shape = authors.map((author) => `"${author}": {"reason": "…", "verdict": "…"}`).join(", ");
  return `Review the opinion of ${authors.join(", and of ")} as it stands now. Is it right? If so, give the verdict "agree": another subject or wording is no fault. Give "object" if it has a fault that matters to the person who asked, and name the fault. Each reason is one sentence in ${languageOf(request)}. Answer in JSON: {${shape}}`;
}
