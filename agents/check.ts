import { checkText } from "../checks/check-text.ts";
import type { Critique, Flag, Opinion } from "../contracts/opinion.ts";
import type { TaskInput } from "../contracts/task.ts";
import { withoutCitations } from "../contracts/without-citations.ts";
import { showFacts } from "./conversation.ts";
import { proposalsOf } from "./proposals.ts";
import type { NodeRun, State, Update, Written } from "./state.ts";

/** Checks the specialist's opinion, critiques and reply against its evidence. It calls no model. */
export function check(state: State, run: NodeRun): Update {
  const { input, written, choices, reply, error } = state;
  if (input.kind === "critique") {
    const refuted = { quotable: input.opinions.map(({ text }) => withoutCitations(text)), refuting: true };
    const withFlags = (critique: Critique): Critique => {
      const flags = checkText({ ...sourcesOf(input, run), ...refuted, text: critique.text });
      return flags.length ? { ...critique, flags } : critique;
    };
    return { critiques: state.critiques.map(withFlags) };
  }
  // A draft is kept even if choosing its stance failed. A revision with that failure is dropped, and the earlier
  // version stands.
  if (!written || (error && (input.kind === "revise" || run.signal.aborted))) return {};

  const { text, evidence } = written;
  const flags = run.model ? flagsOn(written, choices.stance, input, run) : [];
  const opinion: Opinion = {
    agent: run.specialist.name,
    status: "answered",
    text,
    ...choices,
    ...proposalsOf(input, run.toolCalls, choices.stance),
    evidence,
    flags,
    error,
  };
  if (!reply || input.kind !== "revise") return { opinion };
  // A reply may repeat a quote or a figure in order to withdraw or rebut it, as a critique may.
  const quotable = [input.own.text, ...input.objections.map(({ text }) => text)];
  const answering = reply.action === "revise" ? { quotable, refuting: true } : { quotable: input.objections };
  const replyFlags = checkText({ ...sourcesOf(input, run), ...answering, checked: [opinion], text: reply.text });
  return { opinion, reply: replyFlags.length ? { ...reply, flags: replyFlags } : reply };
}

function sourcesOf({ request, earlierRequests, facts, date }: TaskInput, { specialist, evidence, toolCalls }: NodeRun) {
  const given = [request, ...earlierRequests, showFacts(facts), date, specialist.prompt];
  return { evidence: evidence.items, toolCalls, given, truncated: false, stanceChanged: false };
}

function flagsOn(
  written: Written,
  stance: string | null,
  input: Exclude<TaskInput, { kind: "critique" }>,
  run: NodeRun,
): Flag[] {
  const { memory, ownCalls = [] } = input;
  const isRevision = input.kind === "revise";
  const before = isRevision ? input.own.stance : memory.at(-1)?.stance;
  const checkWith = (toolCalls: NodeRun["toolCalls"]) =>
    checkText({
      ...sourcesOf(input, run),
      ...written,
      toolCalls,
      quotable: [...(isRevision ? input.objections : []), ...memory.flatMap(({ feedback }) => feedback)],
      stanceChanged: Boolean(stance && before && stance !== before && written.evidence.length),
    });
  const flags = checkWith([...ownCalls, ...run.toolCalls]);
  if (!isRevision || !ownCalls.some(({ by }) => by === "model")) return flags;
  // If an earlier version made up a tool argument, that tool's results still support nothing. But this version is
  // flagged for the argument only if it repeats it, in its text or in a proposal that it keeps.
  const { proposals = [] } = proposalsOf(input, run.toolCalls, stance);
  const standing = ownCalls.filter(({ action }) => proposals.some(({ id }) => id === action));
  const own = new Set(checkWith([...standing, ...run.toolCalls]).map(({ detail }) => detail));
  return flags.filter(({ detail, excerpt }) => own.has(detail) || (excerpt && written.text.includes(excerpt)));
}
