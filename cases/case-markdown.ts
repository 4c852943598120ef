import type { Case, Decision, Turn } from "../contracts/case.ts";
import { containMarkdown } from "../graphs/contain-markdown.ts";
import { closeTurn } from "../graphs/stop-turn.ts";
import { STATES } from "./actions.ts";

const CONTROL = /[^\P{Cc}\n\t]/gu;

/** The case for a person to read or file. It holds no HTML, image, script link or terminal escape. */
export function caseMarkdown({ id, title, team, status, createdAt, updatedAt, turns }: Case): string {
  const facts = { Case: id, Team: team, Status: status, Opened: createdAt, Updated: updatedAt };
  const blocks = [`# ${oneLine(title)}`, listOf(facts), `This case ${STATES[status]}.`, ...turns.flatMap(turnBlocks)];
  const contained = blocks.map((block) => containMarkdown(block.replace(CONTROL, "")));
  // One block can define an image that another only names.
  return `${containMarkdown(contained.join("\n\n"))}\n`;
}

function turnBlocks(turn: Turn): string[] {
  const { index, request, attachments, model, usage, startedAt, decision } = turn;
  const facts = {
    Asked: startedAt,
    ...(attachments.length && { Attached: attachments.map(({ name }) => name).join(", ") }),
    Model: model
      ? `${model} (${usage.calls} calls, ${usage.inputTokens} tokens in, ${usage.outputTokens} out)`
      : "none",
  };
  return [
    `## Turn ${index + 1}`,
    quote(request),
    listOf(facts),
    ...(decision ? decisionBlocks(decision) : []),
    turn.finishedAt ? turn.answer : answerSoFar(turn),
  ];
}

/** The answer that the turn would have if it were stopped now, with the opinions that are finished. */
function answerSoFar(turn: Turn): string {
  const message = "This turn is still running, so this is only the work that has finished so far.";
  return closeTurn(turn, { code: "canceled", message }).find((event) => event.type === "turn.finished")?.answer ?? "";
}

function decisionBlocks({ verdict, amount, by, at, note }: Decision): string[] {
  const sum = amount === undefined ? "" : `, amount ${amount.toLocaleString("en-US", { maximumFractionDigits: 20 })}`;
  return [oneLine(`**Decision: ${verdict}${sum}**, by ${by} at ${at}`), ...(note ? [quote(note)] : [])];
}

const oneLine = (text: string) => text.replace(/\s+/g, " ");
const quote = (text: string) => `> ${text.replaceAll("\n", "\n> ")}`;

const listOf = (facts: Record<string, string>) =>
  Object.entries(facts)
    .map(([name, value]) => `- ${name}: ${oneLine(value)}`)
    .join("\n");
