import { answerPrompt, type Objections } from "../../agents/answer-prompt.ts";
import type { Workspace } from "../../agents/workspace.ts";
import { adoptEvidence } from "./adopt-evidence.ts";
import type { RemoteModel } from "./remote-model.ts";

/** Someone else's agent writes an opinion from text alone. `evidence` is its own, then what it was sent. */
export async function writeRemotely(workspace: Workspace, model: RemoteModel, objections: Objections) {
  const { input, assignment, evidence, report } = workspace;
  const handed = evidence.items;
  const isBare = !objections && !assignment.specialist.prompt && handed.length + input.earlierRequests.length === 0;
  let shown = handed;
  const { content, data } = await model.write({
    ...workspace.call,
    prompt(room) {
      // With nothing to add, it gets the user's words alone, which an agent that is no language model can read too.
      if (isBare) return [{ role: "user", content: input.request }];
      const prompt = answerPrompt(workspace, { handed, objections, steps: [], canCall: false }, room);
      shown = prompt.evidence;
      return prompt.messages;
    },
    onText: (text) => report({ type: "text.delta", text }),
    onReset: () => report({ type: "text.reset" }),
  });
  if (shown.length < handed.length) {
    workspace.note(
      "dropped_evidence",
      `was not sent its ${handed.length - shown.length} lowest-ranked evidence items.`,
    );
  }
  const { text, items } = adoptEvidence(evidence, content, data);
  if (items.length) report({ type: "evidence.found", evidence: items });
  if (text !== content) {
    report({ type: "text.reset" });
    report({ type: "text.delta", text });
  }
  return { text, truncated: false, evidence: [...new Set([...items, ...shown])] };
}
