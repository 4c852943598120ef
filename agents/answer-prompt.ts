import { caseLanguage, ITS_OWN_LANGUAGE, languageOf } from "../contracts/language.ts";
import type { Evidence } from "../contracts/opinion.ts";
import type { TaskInput } from "../contracts/task.ts";
import type { Message } from "../model/model.ts";
import { concludesFirst } from "./choose-stance.ts";
import { converse, RULES, type Show, showFlags } from "./conversation.ts";
import { paragraphs, section } from "./prompt-parts.ts";
import { showOwnProposals } from "./proposals.ts";
import type { NodeRun, State, ToolStep } from "./state.ts";
import { hasAnswered, openingSentence } from "./verbatim-findings.ts";

/**
 * A small model that is told to cite evidence goes through it item by item. With more items than this, it never reaches
 * the request.
 */
const FEW_ITEMS = 5;

/**
 * The example of a citation is in the case's language, because an English one makes a small model answer in English.
 */
const CITING = {
  en: (id: string) => `According to [${id}], ...`,
  ja: (id: string) => `[${id}]によると、…`,
  ko: (id: string) => `[${id}]에 따르면 …`,
};

const REVISE =
  "Give your whole answer again, for the person who asked, and nothing else. Correct it where an objection is right, and keep it where it is not.";

/**
 * Builds a specialist's conversation: the request, its answer so far, the objections to that answer, and its tool
 * steps. `then` adds messages at the end, so a later question reuses what the server has already cached.
 */
export function answerPrompt(room: number, state: State, run: NodeRun, then: (show: Show) => Message[] = () => []) {
  const { input, handed, steps } = state;
  const { team, specialist, evidence } = run;
  const objections = input.kind === "revise" ? showObjections(input, run) : null;
  const failures = run.toolCalls.filter(({ by, error }) => by === "code" && error);
  // Specialists normally share one system message, so that a server can cache it. A critic or a team's only author has
  // its role there instead, where a model follows it best.
  const isAlone = team.specialists.every(({ name, critic }) => critic || name === specialist.name);
  const hasRoleFirst = isAlone || specialist.critic;
  return converse(room, {
    system: hasRoleFirst ? paragraphs(specialist.prompt, RULES) : RULES,
    input,
    evidence,
    handed,
    closing: (shown) =>
      paragraphs(
        section(
          "Lookups that failed",
          failures.map(({ tool, error }) => `- ${tool}: ${error}`),
        ),
        ...(specialist.critic ? [] : closingWords(state, run, shown, hasRoleFirst ? "" : specialist.prompt)),
        !objections && showConclusion(state),
      ),
    later: (show, shown) => [
      ...(input.own && input.kind !== "draft" ? [answered(input.own.text)] : []),
      ...(objections
        ? [asked(section("Evidence", show(objections.cited)), objections.text, REVISE, showConclusion(state))]
        : []),
      ...steps.flatMap((step) => showStep(step, show, answerReminder(input, shown))),
      ...then(show),
    ],
  });
}

export const answered = (content: string): Message => ({ role: "assistant", content });

export const asked = (...parts: Parameters<typeof paragraphs>): Message => ({
  role: "user",
  content: paragraphs(...parts),
});

/** Lists Plenum's own instructions in the conversation, which a small model sometimes repeats in its answer. */
export const instructionsIn = (state: State, run: NodeRun): string[] => [
  RULES,
  REVISE,
  ...closingWords(state, run, state.handed, ""),
  answerReminder(state.input, state.handed),
];

/** It comes last, so that the specialist's later prompts, which lack it, still share the cached start of this one. */
function showConclusion({ conclusion, input }: State): string {
  if (!conclusion) return "";
  const { stance, reason, source } = conclusion;
  const citing = source ? `, and end with [${source}]` : "";
  const language = languageOf(input.request, input.earlierRequests);
  return paragraphs(
    `Your conclusion is: ${stance.replaceAll("_", " ")}. ${reason}`,
    `Explain that conclusion in ${language}${citing}.`,
  );
}

/**
 * Writes out the objections to an answer. The evidence that they cite is added to this specialist's list and takes its
 * ids.
 */
export function showObjections({ own, objections }: Extract<TaskInput, { kind: "revise" }>, { evidence }: NodeRun) {
  const adopted = objections
    .filter(({ byCode }) => !byCode)
    .map(({ from, text, flags = [], evidence: cited = [] }) => {
      const { items, translate } = evidence.adopt(cited);
      const doubts = flags.map(({ detail }) => ` (Checks on this objection found: ${detail})`).join("");
      return { items, line: `- ${from}: ${translate(text)}${doubts}` };
    });
  const lines = adopted.map(({ line }) => line);
  const text = paragraphs(
    `That was your answer so far${own.stance ? ` (${own.stance})` : ""}.`,
    showOwnProposals(own),
    showFlags(own.flags),
    objections.some(({ byCode }) => byCode) && "Leave out the words and figures that the checks did not find.",
    section("Objections to it", lines),
  );
  return { text, lines, cited: adopted.flatMap(({ items }) => items) };
}

function showStep({ reply, results }: ToolStep, show: Show, reminder: string): Message[] {
  const answers = results.map(({ callId, evidence, error }, at): Message => {
    const nothingNew = evidence.length ? "Nothing new: it is in the evidence above." : "Nothing found.";
    const result = error ? `Failed: ${error}` : show(evidence).join("\n") || nothingNew;
    return { role: "tool", callId, content: paragraphs(result, at === results.length - 1 && reminder) };
  });
  return [reply, ...answers];
}

/**
 * Writes the end of the first user message, which is the part that a small model follows best. With a few items of
 * evidence, it ends by saying how to cite them. With many, it ends with the specialist's role, or the model only
 * retells the evidence. With no evidence and no peers, it adds nothing to the role but the language.
 */
function closingWords(
  { input, offered, written, handed }: State,
  { specialist, team }: NodeRun,
  evidence: Evidence[],
  role: string,
) {
  const language = languageOf(input.request, input.earlierRequests);
  const isNamed = language !== ITS_OWN_LANGUAGE;
  // In a team with stances, all specialists answer the same question, so none is told to keep to its own part.
  const others = team.stances.length ? "" : input.peers.map(({ name }) => name).join(", ");
  const part = others && `Your part is only ${specialist.name}. Others answer the rest (${others}).`;
  const lines = (...some: (string | false)[]) => some.filter(Boolean).join("\n");
  if (evidence.length === 0) return [role, lines(part, isNamed && `Write in ${language}.`)];

  const quoting =
    isNamed &&
    !evidence.some(({ verbatim }) => verbatim) &&
    "Put only a source's exact words in quotation marks, untranslated.";
  const answer = `Answer ${howToAnswer(input, evidence)}. Add no fact or sum of your own.`;
  // If a small model is reminded of a tool that code has already run on the case's facts, it only runs that tool again.
  const isSpent = (tool: string) =>
    (team.facts && specialist.grounding.includes(tool)) || hasAnswered(tool, { input, handed });
  const hasUse = !offered.every(isSpent) || (offered.length > 0 && evidence.some(({ incomplete }) => incomplete));
  const tools = hasUse && !written && offerTools(input, evidence);
  // The request to cite follows the conclusion. Given an id as an example here, a small model cites that one.
  // A remote agent is given no conclusion, so it needs the usual instructions.
  if (concludesFirst(team) && !specialist.remote)
    return [lines(quoting, "Add no fact or sum of your own."), lines(role, tools)];
  if (!role || evidence.length <= FEW_ITEMS) return [role, lines(part, quoting, answer, tools)];
  const citing = `Cite a source by its id, as in [${evidence.at(-1)?.id}]. Add no fact or sum of your own.`;
  return [lines(part, quoting, citing), lines(role, isNamed && `Write in ${language}.`, tools)];
}

/**
 * A small model calls a tool only if the prompt's last words suggest it. It seldom notices by itself that it needs one.
 */
const offerTools = (input: TaskInput, evidence: Evidence[]) =>
  input.kind === "draft" && evidence.some(({ incomplete }) => incomplete)
    ? "The evidence is not complete, so do not answer yet. Reply only with a tool call for the part that is missing."
    : `Only if the evidence lacks something for ${partOf(input)}, do not answer yet: use a tool first.`;

/**
 * This follows a tool's result. Without it, a small model replies to the tool, or repeats only the result's last line.
 */
const answerReminder = (input: TaskInput, evidence: Evidence[]) =>
  `When you have what you need, answer ${howToAnswer(input, evidence)}.`;

const partOf = ({ peers }: TaskInput) => (peers.length ? "your part" : "the request");

function howToAnswer(input: TaskInput, evidence: Evidence[]): string {
  const what = `${partOf(input)} in ${languageOf(input.request, input.earlierRequests)}`;
  if (!evidence[0]) return what;
  const verbatim = evidence.find(({ verbatim }) => verbatim);
  // Without a sentence to start from, a small model repeats the request, or gives one detail as the whole answer.
  if (verbatim) {
    const opening = openingSentence(verbatim);
    return `${what}, in one sentence, since the reader will see the evidence too${opening ? `. Start with "${opening}"` : ""}`;
  }
  if (evidence.length > FEW_ITEMS) return `${what}, briefly, and cite each source by its id in square brackets`;
  const example = CITING[caseLanguage(input.request, input.earlierRequests)](evidence[0].id);
  return `${what}, in a few sentences that cite the evidence ("${example}")`;
}
