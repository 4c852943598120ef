import { checkText } from "../checks/check-text.ts";
import type { Critique, Flag, Opinion } from "../contracts/opinion.ts";
import type { TaskInput } from "../contracts/task.ts";
import { withoutCitations } from "../contracts/without-citations.ts";
import { showFacts } from "./conversation.ts";
import { proposalsOf } from "./proposals.ts";
import type { NodeRun, State, Update, Written } from "./state.ts";

/** Code checks all that the specialist wrote against its evidence: its opinion, its objections and its reply. */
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
  // A draft is worth reading without its stance. A revision is not: the version before it stands.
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
  // A reply may name what it withdraws or rebuts. As in a critique, that supports nothing else.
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
  // An earlier version's invented argument still supports nothing, but is this version's fault only where it is repeated.
  // A proposal that still stands repeats it.
  const { proposals = [] } = proposalsOf(input, run.toolCalls, stance);
  const standing = ownCalls.filter(({ action }) => proposals.some(({ id }) => id === action));
  const own = new Set(checkWith([...standing, ...run.toolCalls]).map(({ detail }) => detail));
  return flags.filter(({ detail, excerpt }) => own.has(detail) || (excerpt && written.text.includes(excerpt)));
}
