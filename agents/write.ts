import { watchForEchoes, withoutEchoes } from "../checks/without-echoes.ts";
import { PlenumError } from "../contracts/errors.ts";
import { notice } from "../contracts/notices/notice.ts";
import { caveatsOf, type Evidence } from "../contracts/opinion.ts";
import { answerPrompt, instructionsIn } from "./answer-prompt.ts";
import { offeredTools, offerOf } from "./call-tools.ts";
import { conclude } from "./conclude.ts";
import { layOutEvidence } from "./lay-out-evidence.ts";
import { paragraphs } from "./prompt-parts.ts";
import type { NodeRun, State, Update } from "./state.ts";
import { hasAnswered, withVerbatimFindings } from "./verbatim-findings.ts";

/** Has the model write its answer or ask for tools. With no model, the evidence is listed in place of an answer. */
export async function write(before: State, run: NodeRun): Promise<Update> {
  const { specialist, model, report } = run;
  const agent = specialist.name;
  // Final findings are shown without the model. Given only "Kamakura is unknown", a small model makes up a route and a
  // fare.
  const isFinal = run.evidence.items.length > 0 && run.evidence.items.every(({ final }) => final);
  if (!model || isFinal) return { written: layOutEvidence(before, run) };
  if (run.writeElsewhere) return { written: await run.writeElsewhere(before, run) };

  const state = { ...before, conclusion: await conclude(before, run, model) };
  const callable = await offeredTools(state, run);
  const tools = callable.filter(({ name }) => !hasAnswered(name, state)).map(offerOf);
  const caveats = caveatsOf(run.evidence.items);
  let evidence: Evidence[] = [];
  const instructions = [...instructionsIn(state, run), ...tools.map((tool) => JSON.stringify(tool))];
  const live = streamText(report, caveats, instructions);
  const reply = await model.write({
    ...run.call,
    tools: tools.length ? tools : undefined,
    prompt(room) {
      const prompt = answerPrompt(room, state, run);
      evidence = prompt.evidence;
      return prompt.messages;
    },
    onText: live.add,
    onReset: live.reset,
  });
  if (reply.toolsRefused) run.notices.push(notice("tools_refused", { agent }));

  if (reply.calls.length) {
    live.reset();
    if (callable.length) return { calling: reply, conclusion: state.conclusion };
    const problem = `The model at ${model.endpoint} went on calling tools and wrote no answer. Try a larger model.`;
    throw new PlenumError("model_invalid_reply", problem);
  }
  const count = run.evidence.items.length - evidence.length;
  if (count) run.notices.push(notice("dropped_evidence.window", { agent, count }));

  const kept = withoutEchoes(reply.content, instructions, [state.input.request, ...evidence.map(({ text }) => text)]);
  // Code puts each caveat before the answer, so any copy that the model wrote is removed.
  const answer = caveats.reduce((text, caveat) => text.replace(caveat, "").trim(), kept);
  const whole = withVerbatimFindings(answer, evidence);
  live.show(whole);
  const written = { text: paragraphs(...caveats, whole), truncated: reply.truncated, evidence };
  return { written, conclusion: state.conclusion };
}

/**
 * Streams the model's text after the caveats. A sentence that may turn out to repeat an instruction is held back, with
 * all that follows it, so that a reader never sees text that is later removed.
 */
function streamText(report: NodeRun["report"], caveats: string[], instructions: string[]) {
  const watch = () => watchForEchoes([...instructions, ...caveats]);
  let [written, shown, lengthToShow] = ["", "", watch()];
  const show = (text: string) => {
    if (!text.startsWith(shown)) {
      shown = "";
      report({ type: "text.reset" });
    }
    if (text === shown) return;
    report({ type: "text.delta", text: shown ? text.slice(shown.length) : paragraphs(...caveats, text) });
    shown = text;
  };
  return {
    show,
    add(piece: string) {
      written += piece;
      const length = lengthToShow(written);
      if (length > shown.length) show(written.slice(0, length));
    },
    reset() {
      [written, lengthToShow] = ["", watch()];
      show("");
    },
  };
}
