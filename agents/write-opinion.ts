import { RemoteModel } from "../a2a-servers/remote/remote-model.ts";
import { writeRemotely } from "../a2a-servers/remote/write-remotely.ts";
import { checkText } from "../checks/check-text.ts";
import { PlenumError, toFailure } from "../contracts/errors.ts";
import type { Evidence, Flag, Opinion } from "../contracts/opinion.ts";
import type { TaskInput, TaskOutput } from "../contracts/task.ts";
import type { Objections } from "./answer-prompt.ts";
import { ground } from "./ground.ts";
import { paragraphs, section, showFlags } from "./prompt-parts.ts";
import { runToolLoop } from "./run-tool-loop.ts";
import { takePosition } from "./take-position.ts";
import { toolsOf } from "./tools-of.ts";
import type { Workspace } from "./workspace.ts";

type Revise = Extract<TaskInput, { kind: "revise" }>;
type Written = { text: string; truncated: boolean; evidence: Evidence[] };

/** A draft, or with `revise` a new version that answers objections. */
export async function writeOpinion(workspace: Workspace, revise: Revise | null): Promise<Partial<TaskOutput>> {
  const { specialist, model } = workspace.assignment;
  const { grounding, offered } = await toolsOf(workspace);
  const opinion: Opinion = {
    agent: specialist.name,
    status: "answered",
    text: "",
    stance: null,
    evidence: [],
    flags: [],
    error: null,
  };
  if (!revise) await ground(workspace, grounding);
  if (!model) return { opinion: { ...opinion, ...layOutEvidence(workspace) } };

  const objections = revise && showObjections(workspace, revise);
  if (revise) workspace.report({ type: "evidence.found", evidence: workspace.evidence.items });
  const written = await (model instanceof RemoteModel
    ? writeRemotely(workspace, model, objections)
    : runToolLoop(workspace, model, offered, objections));
  const { text, evidence } = written;
  try {
    const { stance, reply } = await takePosition(workspace, model, text, objections);
    return { opinion: { ...opinion, text, evidence, stance, flags: check(workspace, written, stance, revise) }, reply };
  } catch (cause) {
    // A draft is worth reading without its stance. A revision is not: the version before it stands.
    if (revise || workspace.assignment.signal.aborted) throw cause;
    const error = toFailure(cause);
    return { opinion: { ...opinion, text, evidence, flags: check(workspace, written, null, null), error }, error };
  }
}

function layOutEvidence(workspace: Workspace): { text: string; evidence: Evidence[] } {
  const evidence = workspace.evidence.items;
  const failed = workspace.toolCalls.find(({ error }) => error);
  if (failed && evidence.length === 0) {
    throw new PlenumError(
      "tool_failed",
      `${workspace.call.caller}: ${failed.tool} failed: ${failed.error}. Mend that tool and ask again.`,
    );
  }
  const items = evidence.map(({ id, source, text }) => `**${source}** [${id}]\n\n${lowerHeadings(text)}`);
  const text = items.join("\n\n") || "Found no evidence for this request, and has no model to write an answer.";
  workspace.report({ type: "text.delta", text });
  return { text, evidence };
}

/** A passage's headings must not outrank the answer's own. */
const lowerHeadings = (text: string) => text.replace(/^(?=#{1,2} )/gm, "##");

function showObjections({ evidence }: Workspace, { own, objections }: Revise): Objections {
  const lines = objections.map(
    ({ from, text, evidence: cited = [] }) => `- ${from}: ${evidence.adopt(cited).translate(text)}`,
  );
  const against = paragraphs(
    `That was your answer so far${own.stance ? ` (${own.stance})` : ""}.`,
    section("Checks on it found", showFlags(own.flags)),
    section("Objections to it", lines),
  );
  return { answer: own.text, against };
}

function check(workspace: Workspace, written: Written, stance: string | null, revise: Revise | null): Flag[] {
  const { request, earlierRequests, memory } = workspace.input;
  const before = revise ? revise.own.stance : memory.at(-1)?.stance;
  const checkWith = (toolCalls: Workspace["toolCalls"]) =>
    checkText({
      ...written,
      toolCalls,
      given: [request, ...earlierRequests, workspace.assignment.specialist.prompt],
      quotable: [...(revise?.objections ?? []), ...memory, ...memory.flatMap(({ feedback }) => feedback)].map(
        ({ text }) => text,
      ),
      stanceChanged: Boolean(stance && before && stance !== before),
    });
  const flags = checkWith([...(revise?.ownCalls ?? []), ...workspace.toolCalls]);
  if (!revise?.ownCalls.some(({ by }) => by === "model")) return flags;
  // An earlier version's invented argument still supports nothing, but is this version's fault only where it is repeated.
  const own = new Set(checkWith(workspace.toolCalls).map(({ detail }) => detail));
  return flags.filter(({ detail, excerpt }) => own.has(detail) || (excerpt && written.text.includes(excerpt)));
}
