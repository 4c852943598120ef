import { type StreamResponse, Task } from "@a2a-js/sdk";
import { ANSWER_ARTIFACT, artifactEvent, statusEvent, statusJson } from "../../a2a-servers/hosting/task-events.ts";
import { isFinal, type PartJson } from "../../a2a-servers/parts.ts";
import type { StoredEvent } from "../../cases/cases.ts";
import { applyTurnEvent } from "../../contracts/apply-event.ts";
import type { CaseStatus, Turn } from "../../contracts/case.ts";
import { assumedFacts } from "../../contracts/fact-values.ts";
import { verdictsOf } from "../../contracts/team.ts";
import { type Span, STATES } from "./task-spans.ts";

const EVIDENCE_ARTIFACT = "evidence";
const WORK = { draft: "writing an opinion", critique: "reviewing", revise: "revising" };

const idsOf = ({ taskId, contextId }: Span) => ({ taskId, contextId });
const markdown = (text: string): PartJson[] => [{ text, mediaType: "text/markdown" }];

/** `turns` are the span's own. */
export function taskOf(span: Span, turns: Turn[], turn: Turn): Task {
  const ids = idsOf(span);
  const said = ({ index }: Turn, role: string, text: string) => ({
    ...ids,
    messageId: `${span.caseId}.${index}.${role.toLowerCase()}`,
    role: `ROLE_${role}`,
    parts: [{ text }],
  });
  const answer = answerSoFar(turn);
  const artifacts = [
    ...(answer ? [{ name: ANSWER_ARTIFACT, parts: markdown(answer) }] : []),
    ...(turn.finishedAt ? [{ name: EVIDENCE_ARTIFACT, parts: evidenceOf(span, turn) }] : []),
  ];
  return Task.fromJSON({
    id: span.taskId,
    contextId: span.contextId,
    status: statusJson(ids, STATES[span.status], noteOn(span.status, turn), span.at),
    artifacts: artifacts.map((artifact) => ({ artifactId: artifact.name, ...artifact })),
    history: turns.flatMap((each) => [
      said(each, "USER", each.request),
      ...(each === turn ? [] : [said(each, "AGENT", each.answer)]),
    ]),
    metadata: { caseId: span.caseId },
  });
}

/** What follows on `taskOf`, from the case's later events. */
export async function* updatesOf(
  span: Span,
  start: Turn,
  events: AsyncIterable<StoredEvent>,
): AsyncIterable<StreamResponse> {
  const ids = idsOf(span);
  let [turn, status, sent] = [start, span.status, answerSoFar(start)];
  for await (const { event } of events) {
    if (event.type === "case.assigned") continue;
    if (event.type === "case.changed") {
      if (event.status === status) continue;
      status = event.status;
      yield statusEvent(ids, STATES[status], noteOn(status, turn));
      if (isFinal(STATES[status])) return;
      continue;
    }
    turn = applyTurnEvent(turn, event);
    if (event.type === "task.started")
      yield statusEvent(ids, "WORKING", [{ text: `${event.agent} is ${WORK[event.kind]}.` }]);
    const answer = answerSoFar(turn);
    const lastChunk = event.type === "turn.finished";
    if (answer !== sent || lastChunk) {
      const append = sent !== "" && (event.type === "text.delta" || answer.startsWith(sent));
      const text = append && event.type === "text.delta" ? event.text : answer.slice(append ? sent.length : 0);
      yield artifactEvent(ids, ANSWER_ARTIFACT, markdown(text), { append, lastChunk });
      sent = answer;
    }
    if (lastChunk || event.type === "decision.made")
      yield artifactEvent(ids, EVIDENCE_ARTIFACT, evidenceOf(span, turn));
  }
}

/**
 * A lone specialist's text streams under the heading that it will have in the answer, so that the last chunk can mostly
 * be appended too. Any other answer is known only when it is composed.
 */
function answerSoFar({ finishedAt, answer, route, tasks: [draft], options, team, model }: Turn): string {
  if (finishedAt) return answer;
  const isLone = route?.agents.length === 1 && !options.review && !options.decision && team.stances.length === 0;
  const text = draft?.live?.text ?? draft?.output?.opinion?.text;
  return isLone && model && text ? `## ${draft?.agent}\n\n${text}` : "";
}

function evidenceOf({ caseId }: Span, turn: Turn): PartJson[] {
  const { index, team, recommendation, facts, unreadFacts = [], opinions, review, attention, decision } = turn;
  const data = {
    caseId,
    turn: index,
    recommendation,
    facts,
    assumedFacts: assumedFacts(team, facts),
    unreadFacts,
    evidence: opinions.flatMap(({ agent, evidence }) => evidence.map((item) => ({ agent, ...item }))),
    opinions: opinions.map(({ agent, status, stance, output, flags, error }) => ({
      agent,
      status,
      stance,
      output,
      flags,
      error,
    })),
    review: review && { outcome: review.outcome, rounds: review.rounds, dissent: review.dissent },
    attention,
    decision,
  };
  return [{ data }];
}

function noteOn(status: CaseStatus, { error, team, index }: Turn): PartJson[] | undefined {
  if (status === "on_hold") return [{ text: "A person has put this case on hold." }];
  if (status !== "awaiting_decision") return error && status !== "running" ? [{ text: error.message }] : undefined;
  const verdicts = verdictsOf(team);
  const text = `This awaits a decision. Send a data part {"verdict": "…"} with one of: ${verdicts.join(", ")}. Text is taken as a follow-up.`;
  return [{ text }, { data: { verdicts, turn: index } }];
}
