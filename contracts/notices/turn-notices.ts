import type { TaskKind } from "../task.ts";

type Agent = { agent: string };
type Failed = { error: string };
type Objection = { from: string; to: string };

const WORK = { draft: "opinion", critique: "review", revise: "revision" };
const SET_A_MODEL = "set OPENAI_BASE_URL and OPENAI_MODEL in the environment or in .env.";

/** What a reader is told about the specialists' work, their review and the recommendation. */
export const TURN_NOTICES = {
  no_model: () =>
    `No model is set, so this is the evidence alone, with no stances, review or summary. To add one, ${SET_A_MODEL}`,
  "no_model.specialist": ({ agent }: Agent) =>
    `${agent} has no model, so its opinion is its evidence alone. To give it one, ${SET_A_MODEL}`,

  "failure.turn": ({ error }: Failed) => error,
  "failure.task": ({ agent, task, error }: Agent & Failed & { task: TaskKind }) =>
    `The ${WORK[task]} of ${agent} failed${task === "revise" ? ", so its version before stands" : ""}. ${error}`,
  "failure.stance": ({ agent, error }: Agent & Failed) => `The stance of ${agent} failed. ${error}`,
  "failure.summary": ({ error }: Failed) => `The summary failed. ${error}`,
  "failure.check": ({ error }: Failed) => `The independent check failed. ${error}`,
  outdated_summary: () => "The summary was written before the retry, and may leave out what has changed since.",
  withdrawn_summary: ({ details }: { details: string[] }) =>
    `The written summary was replaced by the specialists' own words. ${details.join(" ")}`,

  tool_failed: ({ agent, tool, error }: Agent & Failed & { tool: string }) =>
    `${agent} could not use ${tool}: ${error}`,
  tool_steps: ({ agent, steps }: Agent & { steps: number }) =>
    `${agent} used all ${steps} of its tool steps, then had to answer.`,
  tools_refused: ({ agent }: Agent) => `${agent} answered without tools: the model or its server could not call them.`,
  "dropped_evidence.clipped": (params: Agent & { tool: string; findings: number; characters: number }) =>
    `${params.agent} read only the start of what ${params.tool} returned: ${params.findings} findings of ${params.characters} characters at most.`,
  "dropped_evidence.window": ({ agent, count }: Agent & { count: number }) =>
    `${agent} did not see its ${count} lowest-ranked evidence items: they did not fit the model's window.`,
  "dropped_evidence.review": ({ agent, count }: Agent & { count: number }) =>
    `${agent} reviewed without ${count} of the items that its peers cited: they did not fit the model's window.`,

  stances_differ: ({ stances }: { stances: Record<string, string> }) =>
    `The stances differ: ${Object.entries(stances)
      .map(([agent, stance]) => `${agent} says ${stance}`)
      .join(", ")}.`,
  dissent: ({ from, to, reason }: Objection & { reason: string }) => `${from} still objects to ${to}: ${reason}`,
  unreviewed: ({ agent }: Agent) => `Nobody has reviewed the last version by ${agent}.`,
  no_review: () => "Review is on, but none took place, because no second specialist or critic was there to do it.",
  rejected_revision: ({ agent }: Agent) =>
    `A revision by ${agent} added words or figures that are in no source, so its version before stands.`,
  agreement_without_evidence: () => "The specialists agree, but none of them cites any evidence.",

  // A flag's notice has the flag's own kind. These say whose text it is on.
  "flag.opinion": ({ agent, detail }: Agent & { detail: string }) => `${agent}: ${detail}`,
  "flag.summary": ({ detail }: { detail: string }) => `The summary: ${detail}`,
  "flag.objection": ({ from, to, detail }: Objection & { detail: string }) =>
    `The objection by ${from} to ${to}: ${detail}`,
  "flag.reply": ({ from, to, detail }: Objection & { detail: string }) => `The reply by ${to} to ${from}: ${detail}`,

  "doubt.check_differs": ({ stance, reason }: { stance: string; reason?: string }) =>
    `An independent check, which saw the evidence and none of the opinions, came to ${stance}.${reason ? ` It said: ${reason}` : ""}`,
  "doubt.no_check": () =>
    `No independent check was made, because it needs the default model. To add one, ${SET_A_MODEL}`,
  "doubt.unread_facts": ({ names }: { names: string[] }) =>
    `These facts could not be read from the case: ${names.join(", ")}. Give them, and ask again.`,
  "doubt.no_stances": () => "No specialist took a stance.",
  "doubt.no_stance": ({ agent }: Agent) => `${agent} took no stance.`,
  "doubt.missing_fact": ({ question }: { question?: string }) =>
    question ? `A fact is missing. Ask: ${question}` : "A fact is missing.",
};
