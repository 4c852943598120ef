import { answerPrompt } from "../../agents/answer-prompt.ts";
import type { NodeRun, State, Written } from "../../agents/state.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { notice } from "../../contracts/notices/notice.ts";
import { adoptEvidence, readEnclosures } from "./adopt-evidence.ts";
import type { RemoteModel } from "./remote-model.ts";

/** Someone else's agent writes an opinion from text alone. `evidence` is its own, then what it was sent. */
export async function writeRemotely(state: State, run: NodeRun, model: RemoteModel): Promise<Written> {
  const { input, handed } = state;
  const { specialist, evidence, report } = run;
  const given = handed.length + input.earlierRequests.length + Object.keys(input.facts ?? {}).length;
  const isBare = input.kind === "draft" && !specialist.prompt && given === 0;
  let shown = handed;
  const { content, data, files } = await model.write({
    ...run.call,
    prompt(room) {
      // With nothing to add, it gets the user's words alone, which an agent that is no language model can read too.
      if (isBare) return [{ role: "user", content: input.request }];
      const prompt = answerPrompt(room, state, run);
      shown = prompt.evidence;
      return prompt.messages;
    },
    onText: (text) => report({ type: "text.delta", text }),
    onReset: () => report({ type: "text.reset" }),
  });
  const count = evidence.items.length - shown.length;
  if (count) run.notices.push(notice("dropped_evidence.window", { agent: specialist.name, count }));
  const adopted = adoptEvidence(evidence, content, data);
  const enclosed = await readEnclosures({ data, files }, input, run);
  const items = [...adopted.items, ...enclosed];
  if (!adopted.text && !items.length) {
    const reasons = run.notices.map((each) => each.text).join(" ");
    throw new PlenumError("agent_failed", `The agent finished its task with no text. ${reasons}`);
  }
  // An answer that is only a file is that file's text.
  const text = adopted.text || items.map((item) => `${item.text} [${item.id}]`).join("\n\n");
  if (items.length) report({ type: "evidence.found", evidence: items });
  if (text !== content) {
    report({ type: "text.reset" });
    report({ type: "text.delta", text });
  }
  return { text, truncated: false, evidence: [...new Set([...items, ...shown])] };
}
