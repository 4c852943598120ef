import { type StreamResponse, Task } from "@a2a-js/sdk";
import { ANSWER_ARTIFACT, artifactEvent, statusEvent, statusJson } from "../../a2a-servers/hosting/task-events.ts";
import { isFinal, type PartJson } from "../../a2a-servers/parts.ts";
import type { StoredEvent } from "../../cases/cases.ts";
import { applyTurnEvent } from "../../contracts/apply-event.ts";
import type { CaseStatus, Turn } from "../../contracts/case.ts";
import { assumedFacts } from "../../contracts/fact-values.ts";
import { roleTitle } from "../../contracts/labels.ts";
import { failureText } from "../../contracts/notices/notice.ts";
import { verdictsOf } from "../../contracts/team.ts";
import { TURN_WORDS, verdictChoices } from "../../contracts/turn-words.ts";
import { answerSoFar, followAnswer } from "../../graphs/stream-answer.ts";
import { plain } from "../../model/plain.ts";
import { type Span, STATES } from "./task-spans.ts";

const EVIDENCE_ARTIFACT = "evidence";

const idsOf = ({ taskId, contextId }: Span) => ({ taskId, contextId });
const markdown = (text: string): PartJson[] => [{ text, mediaType: "text/markdown" }];

/** A task as it stands. `turns` are those that the task spans, and `turn` is the last of them. */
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

/** The updates that follow the task from `taskOf`, made from the case's later events. */
export async function* updatesOf(
  span: Span,
  start: Turn,
  events: AsyncIterable<StoredEvent>,
): AsyncIterable<StreamResponse> {
  const ids = idsOf(span);
  const sent = answerSoFar(start);
  const nextPiece = followAnswer(sent);
  let [turn, status, hasBegun] = [start, span.status, sent !== ""];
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
      yield statusEvent(ids, "WORKING", [
        { text: TURN_WORDS.working(turn.language, { role: roleTitle(turn, event.agent), kind: event.kind }) },
      ]);
    const piece = nextPiece(turn, event);
    const lastChunk = event.type === "turn.finished";
    if (piece || lastChunk) {
      // A chunk that does not append replaces the artifact, so withdrawn text needs no note.
      const append = hasBegun && !piece?.withdrawal;
      yield artifactEvent(ids, ANSWER_ARTIFACT, markdown(piece?.text ?? ""), { append, lastChunk });
      hasBegun = true;
    }
    if (lastChunk || event.type === "decision.made" || event.type.startsWith("action."))
      yield artifactEvent(ids, EVIDENCE_ARTIFACT, evidenceOf(span, turn));
  }
}

function evidenceOf({ caseId }: Span, turn: Turn): PartJson[] {
  const { index, team, recommendation, facts, unreadFacts = [], opinions, review, actions, attention, decision } = turn;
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
    actions,
    attention,
    decision,
  };
  return [{ data }];
}

function noteOn(status: CaseStatus, turn: Turn): PartJson[] | undefined {
  const { error, team, index, language } = turn;
  if (status === "on_hold") return [{ text: TURN_WORDS.onHold(language) }];
  if (status !== "awaiting_decision")
    return error && status !== "running" ? [{ text: plain(failureText(error, turn)) }] : undefined;
  const verdicts = verdictsOf(team);
  const text = TURN_WORDS.awaitsVerdict(language, verdictChoices(turn));
  return [{ text }, { data: { verdicts, turn: index } }];
}
