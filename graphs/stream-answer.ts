// Every interface shows an answer while it is being written, and they all get its text from here.
import { paragraphs } from "../agents/prompt-parts.ts";
import type { Turn } from "../contracts/case.ts";
import { CITATION } from "../contracts/citations.ts";
import type { CaseEvent } from "../contracts/event.ts";
import { caveatsOf } from "../contracts/opinion.ts";
import type { Task } from "../contracts/task.ts";
import { ANSWER_WORDS as WORDS } from "./answer-words.ts";
import { canStream, opinionHeading, showOpinion, streamsOpinions, withdrawalLine } from "./compose-answer.ts";
import { closingFence, containMarkdown, containUnfinished } from "./contain-markdown.ts";
import { openingOf, showLeads } from "./leads.ts";

/** A model often writes a sentence such as "Let me look that up" before it calls a tool. That is no part of its answer. */
const PREAMBLE_CHARACTERS = 200;

export interface AnswerPiece {
  /**
   * Usually empty. If the text given so far no longer holds, as after a retry, this is Markdown that says so, and `text`
   * starts the answer again.
   */
  withdrawal: string;
  text: string;
}

/** The start of an answer. If it stops at a draft that is still being written, `awaited` says how to go on from there. */
interface Start {
  text: string;
  awaited?: { taskId: string; goOn(turn: Turn): Start };
}

/**
 * Gives a function to call with each event and the turn that it led to. That function returns what is new in the answer,
 * or null. The pieces since the last withdrawal add up to `turn.answer`. `shown` is the text that the reader already has.
 */
export function followAnswer(shown = ""): (turn: Turn, event: CaseEvent) => AnswerPiece | null {
  let start: Start = { text: "" };
  return (turn, event) => {
    // Nearly all events are more text, which changes nothing above its own place in the answer.
    if (event.type !== "text.delta" || !start.awaited) start = startOf(turn);
    else if (event.taskId === start.awaited.taskId) start = start.awaited.goOn(turn);
    else return null;

    const [before, answer] = [shown, start.text];
    // A draft that starts over may well come to the same words, so it is withdrawn only once it differs.
    if (turn.finishedAt ? answer === before : before.startsWith(answer)) return null;
    shown = answer;
    if (answer.startsWith(before)) return { withdrawal: "", text: answer.slice(before.length) };
    return { withdrawal: closingFence(before) + withdrawalLine(turn.language), text: answer };
  };
}

/** As much of the start of the turn's answer as is known. Only a draft that fails or starts over can still change it. */
export const answerSoFar = (turn: Turn): string => startOf(turn).text;

function startOf(turn: Turn): Start {
  if (turn.finishedAt) return { text: turn.answer };
  if (streamsOpinions(turn)) return opinionsSoFar(turn);
  const { text = "", outdated, error } = (canStream(turn) && turn.summarizing) || {};
  return { text: outdated || error ? "" : fromTheTop(turn, containUnfinished(text)) };
}

/** The fixed line that a team with `decision` starts with is sent only when there is something to put under it. */
function fromTheTop({ options, language }: Turn, ...parts: string[]): string {
  const text = paragraphs(...parts);
  return text && paragraphs(options.decision && WORDS.onlyAdvice(language), text);
}

/** The leads, and then each opinion in the team's order, up to the first that is still being written. */
function opinionsSoFar(turn: Turn): Start {
  const agents = turn.route?.agents ?? [];
  const tasks = agents.flatMap((name) => turn.tasks.findLast(({ agent }) => agent === name) ?? []);
  const drafts = tasks.filter(({ output }) => !output || output.opinion);
  // Every specialist's caveats come before the first lead.
  if (tasks.length < agents.length || !drafts.every((draft) => isGrounded(turn, draft))) return { text: "" };

  const leads = agents.length > 1 ? leadsSoFar(turn, drafts) : { text: "" };
  // A failure is reported above the opinions, in a list that is complete only when the turn ends.
  if (leads.awaited || drafts.length < tasks.length) return { ...leads, text: fromTheTop(turn, leads.text) };

  const above = [leads.text];
  for (const { id, output } of drafts) {
    if (!output?.opinion) return sectionSoFar(turn, id, above);
    above.push(showOpinion(turn, output.opinion));
  }
  return { text: fromTheTop(turn, ...above) };
}

function sectionSoFar(turn: Turn, taskId: string, above: string[]): Start {
  const draft = turn.tasks.find(({ id }) => id === taskId);
  const text = draft && containUnfinished(liveText(turn, draft));
  return {
    text: fromTheTop(turn, ...above, text ? paragraphs(opinionHeading(turn, draft.agent), text) : ""),
    awaited: { taskId, goOn: (later) => sectionSoFar(later, taskId, above) },
  };
}

function leadsSoFar(turn: Turn, drafts: Task[]): Start {
  const caveats = caveatsOf(drafts.flatMap(({ live, output }) => (output?.opinion ?? live)?.evidence ?? []));
  const leads: { agent: string; opening: string }[] = [];
  const shown = () => (leads.length ? showLeads(turn, caveats, leads) : "");
  for (const draft of drafts) {
    const { id: taskId, agent, output } = draft;
    const { opening, goesOn } = openingOf(output?.opinion?.text ?? beforeOpenEnd(liveText(turn, draft)), caveats);
    if (opening || output) leads.push({ agent, opening });
    if (!output && !goesOn) return { text: containUnfinished(shown()), awaited: { taskId, goOn: opinionsSoFar } };
  }
  return { text: containMarkdown(shown()) };
}

const specialistOf = ({ team }: Turn, { agent }: Task) => team.specialists.find(({ name }) => name === agent);

/** A specialist reports each grounding call just before the evidence from it, and waits for the model after the last. */
function isGrounded(turn: Turn, draft: Task): boolean {
  const { live, toolCalls } = draft;
  if (!live || live.text || live.queued) return true;
  const hasArrived = (id: string) => live.evidence.some((item) => item.id === id);
  const expected = specialistOf(turn, draft)?.grounding.length ?? 0;
  return toolCalls.length >= expected && toolCalls.every(({ evidence }) => evidence.every(hasArrived));
}

/** The part of an unfinished draft that is likely to stay as it is. */
function liveText(turn: Turn, draft: Task): string {
  const { text = "", evidence = [] } = draft.live ?? {};
  const specialist = specialistOf(turn, draft);
  // The citations of someone else's agent get their ids when it has finished.
  if (specialist?.remote) return beforeOpenEnd(text).split(CITATION, 1)[0] ?? "";
  const mayCallTools = specialist?.tools.length || evidence.some(({ incomplete }) => incomplete);
  return mayCallTools && text.length < PREAMBLE_CHARACTERS ? "" : text;
}

/** The end of a text that may yet become a citation, a heading or a list mark. */
const OPEN_END =
  /(?:\\?[[［【(（] ?[\p{L}^]{0,10}[:：]? ?(?:[eEｅＥ](?:[\d０-９][^\]］】)）\n]{0,200})?)?|\\|(?<=[Aa]ccording to )e\d*|(?<=^|\n)[ #>*\d.)-]+)$/u;
/** `withoutCitations` reads this far past a citation, to see whether the sentence needs a noun in its place. */
const AFTER_CITATION_CHARACTERS = 12;

/** A lead leaves out citations, headings and list marks. This cuts a text where it is too early to tell what they are. */
function beforeOpenEnd(text: string): string {
  let start = text;
  for (;;) {
    const last = [...start.matchAll(CITATION)].at(-1);
    const isRecent = last && last.index + last[0].length + AFTER_CITATION_CHARACTERS >= start.length;
    const end = isRecent ? last.index : OPEN_END.exec(start)?.index;
    if (end === undefined) return start;
    start = start.slice(0, end);
  }
}
