import type { Case, Decision, Turn } from "../contracts/case.ts";
import { containMarkdown } from "../graphs/contain-markdown.ts";

const CONTROL = /[^\P{Cc}\n\t]/gu;

/** The case for a person to read or file. It holds no HTML, image, script link or terminal escape. */
export function caseMarkdown({ id, title, team, status, createdAt, updatedAt, turns }: Case): string {
  const facts = { Case: id, Team: team, Status: status, Opened: createdAt, Updated: updatedAt };
  const blocks = [`# ${oneLine(title)}`, listOf(facts), ...turns.flatMap(turnBlocks)];
  const contained = blocks.map((block) => containMarkdown(block.replace(CONTROL, "")));
  // One block can define an image that another only names.
  return `${containMarkdown(contained.join("\n\n"))}\n`;
}

function turnBlocks({ index, request, attachments, model, usage, startedAt, answer, decision }: Turn): string[] {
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
    answer || "This turn is still running.",
  ];
}

function decisionBlocks({ verdict, by, at, note }: Decision): string[] {
  return [oneLine(`**Decision: ${verdict}**, by ${by} at ${at}`), ...(note ? [quote(note)] : [])];
}

const oneLine = (text: string) => text.replace(/\s+/g, " ");
const quote = (text: string) => `> ${text.replaceAll("\n", "\n> ")}`;

const listOf = (facts: Record<string, string>) =>
  Object.entries(facts)
    .map(([name, value]) => `- ${name}: ${oneLine(value)}`)
    .join("\n");
