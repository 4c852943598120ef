import { z } from "zod";
import { citedEvidence } from "../contracts/citations.ts";
import { languageOf } from "../contracts/language.ts";
import { notice } from "../contracts/notices/notice.ts";
import type { Critique, Evidence, Opinion } from "../contracts/opinion.ts";
import type { TaskInput } from "../contracts/task.ts";
import { withoutCitations } from "../contracts/without-citations.ts";
import { countTokens } from "../model/count-tokens.ts";
import type { Model } from "../model/model.ts";
import { answerPrompt, asked } from "./answer-prompt.ts";
import { concludesFirst } from "./choose-stance.ts";
import { showEvidence, showFlags } from "./conversation.ts";
import { paragraphs, section } from "./prompt-parts.ts";
import { showProposals } from "./proposals.ts";
import type { NodeRun, State } from "./state.ts";

type CritiqueInput = Extract<TaskInput, { kind: "critique" }>;

/** A peer's opinion as this reviewer reads it, with the items that it cites. Both use this reviewer's evidence ids. */
interface PeerOpinion {
  author: string;
  text: string;
  cited: Evidence[];
  /** Whether the opinion has the same stance as the reviewer's. */
  concurs: boolean;
}

/** The schema of a field that holds a sentence or two. */
export const Remark = z.string().trim().min(1);
export const REMARK_TOKENS = 340;

const Verdict = z.enum(["agree", "object"]);
/** The reason comes first, so that the verdict follows from it. */
const ReasonedVerdict = z.object({ reason: Remark, verdict: Verdict });
/** Generating text is the slow part of a review, so a reviewer gives no reason for agreeing with peers who concur. */
const ShortVerdict = z.object({ verdict: Verdict, reason: z.string().trim().nullable() });

/** The share of the window that one call's opinions, their evidence and their verdicts may take. */
const BATCH_SHARE = 0.7;
const USUAL_VERDICT_TOKENS = 120;

/**
 * Gives a verdict on every peer's opinion, in one model call if they all fit. An opinion is never cut: those that do
 * not fit go in a further call.
 */
export async function critique(state: State, run: NodeRun, model: Model, input: CritiqueInput): Promise<Critique[]> {
  const { own, opinions, request } = input;
  // A small model agrees with whatever it has just read, so opposite stances would never be argued out. Where each
  // stance was reached by the same question, the reviewer's own opinion is its objection to a different one.
  const isOpposed = ({ stance }: Opinion) => concludesFirst(run.team) && stance && own?.stance && stance !== own.stance;
  const critiques = opinions.filter(isOpposed).map(({ agent }) => critiqueOf(state, run, agent, "object", own?.text));
  const peers = opinions.filter((opinion) => !isOpposed(opinion)).map((opinion) => readPeer(run, input, opinion));
  const taken = countTokens(run.specialist.prompt + request + (own?.text ?? ""));
  const room = ((await model.window()) - taken) * BATCH_SHARE;
  for (const batch of inBatches(peers, room)) critiques.push(...(await judge(state, run, model, batch)));
  return critiques;
}

function critiqueOf(
  { input }: State,
  run: NodeRun,
  to: string,
  verdict: Critique["verdict"],
  reason?: string | null,
): Critique {
  const evidence = citedEvidence(reason ?? "", run.evidence.items);
  const text = reason || (verdict === "object" ? "It gave no reason." : "");
  return { round: input.round, from: run.specialist.name, to, verdict, text, ...(evidence.length ? { evidence } : {}) };
}

function readPeer({ evidence }: NodeRun, { objections, own }: CritiqueInput, opinion: Opinion): PeerOpinion {
  const { agent: author, stance, flags } = opinion;
  const { items, translate } = evidence.adopt(opinion.evidence);
  const earlier = objections.find(({ to }) => to === author);
  const text = paragraphs(
    `Opinion of ${author}${stance ? ` (${stance})` : ""}:\n${translate(opinion.text)}`,
    showProposals(opinion),
    showFlags(flags),
    earlier && `You objected to the version before: ${withoutCitations(earlier.text)}`,
    earlier?.reply && `${author} replied: ${withoutCitations(earlier.reply)}`,
  );
  return { author, text, cited: items, concurs: stance !== null && stance === own?.stance };
}

/** A small batch gets room for every reason to be long. A large batch gets about the usual length for each. */
const tokensForVerdicts = (count: number) => Math.min(count * REMARK_TOKENS, (count + 7) * USUAL_VERDICT_TOKENS);

function inBatches(peers: PeerOpinion[], room: number): PeerOpinion[][] {
  const batches: PeerOpinion[][] = [];
  let used = 0;
  for (const peer of peers) {
    const cost = countTokens([peer.text, ...peer.cited.map((item) => showEvidence(item))].join("\n"));
    const batch = batches.at(-1);
    const fits = batch && used + cost + tokensForVerdicts(batch.length + 1) <= room;
    if (fits) batch.push(peer);
    else batches.push([peer]);
    used = fits ? used + cost : cost;
  }
  return batches;
}

async function judge(state: State, run: NodeRun, model: Model, batch: PeerOpinion[]): Promise<Critique[]> {
  const from = run.specialist.name;
  const authors = batch.map(({ author }) => author);
  const cited = [...new Set(batch.flatMap((peer) => peer.cited))];
  const isShort = batch.every(({ concurs }) => concurs);
  const instruction = critiqueInstruction(authors, state.input, isShort);
  let count = 0;

  const verdicts = await model.choose({
    ...run.call,
    schema: z.object(Object.fromEntries(authors.map((author) => [author, isShort ? ShortVerdict : ReasonedVerdict]))),
    maxTokens: tokensForVerdicts(batch.length),
    prompt(room) {
      const { messages, evidence } = answerPrompt(room, state, run, (show) => [
        asked(section("Evidence", show(cited)), ...batch.map(({ text }) => text), instruction),
      ]);
      count = cited.filter((item) => !evidence.includes(item)).length;
      return messages;
    },
  });
  if (count) run.notices.push(notice("dropped_evidence.review", { agent: from, count }));
  return Object.entries(verdicts).map(([to, { verdict, reason }]) => critiqueOf(state, run, to, verdict, reason));
}

function critiqueInstruction(authors: string[], { request, own }: TaskInput, isShort: boolean): string {
  const fields = isShort ? '"verdict": "…", "reason": null' : '"reason": "…", "verdict": "…"';
  const reasons = isShort
    ? "The reason is null if you agree, and otherwise one sentence"
    : "Each reason is one short sentence";
  const shape = authors.map((author) => `"${author}": {${fields}}`).join(", ");
  // Unless it is reminded that it concurs, a small model objects to any opinion that refuses a request.
  const verdicts = isShort
    ? `Your own stance is ${own?.stance}. ${authors.map((author) => `${author} says the same, so "agree" unless it states something false.`).join(" ")}`
    : 'Say "agree" if it is right, whatever its subject or wording, and "object" if it has a fault that matters.';
  return `Review the opinion of ${authors.join(", and of ")}. ${verdicts} ${reasons} in ${languageOf(request)}. Answer in JSON: {${shape}}`;
}
