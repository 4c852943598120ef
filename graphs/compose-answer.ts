import { paragraphs } from "../agents/prompt-parts.ts";
import type { Turn } from "../contracts/case.ts";
import { citedEvidence, renameCitations } from "../contracts/citations.ts";
import type { Critique, Opinion, Review } from "../contracts/opinion.ts";
import { withoutCitations } from "../contracts/without-citations.ts";
import { containMarkdown } from "./contain-markdown.ts";

const OUTCOMES = { agreed: "agreed", split: "split", incomplete: "incomplete, since some work failed" };

/** The turn's one Markdown text: summary, what needs attention, opinions, dissent, sources. No model has a say in it. */
export function composeAnswer(turn: Turn): string {
  const { opinions, review, attention, summary, summarizing, team } = turn;
  const answered = opinions.filter(({ status }) => status === "answered");
  const merged =
    team.summary === "full" && summary !== null && !summarizing?.flags.some(({ kind }) => kind === "truncated");
  return paragraphs(
    turn.route?.agents.length === 0 && whatTheTeamDoes(turn),
    lead(turn, answered),
    summary && containMarkdown(summary),
    list(
      "Needs attention",
      attention.map(({ text }) => oneLine(text)),
    ),
    ...(merged ? [] : answered.map(showOpinion)),
    list("Dissent", review?.dissent.map(showObjection) ?? []),
    list("Sources", answered.flatMap(sourcesOf)),
  );
}

/** For text that goes inside a line. The prefix keeps its start from being read as a code fence. */
const oneLine = (text: string) => containMarkdown(`: ${text.replace(/\s+/g, " ").trim()}`).slice(2);

const list = (heading: string, items: string[]) =>
  items.length > 0 && `## ${heading}\n\n${items.map((item) => `- ${item}`).join("\n")}`;

function whatTheTeamDoes({ team }: Turn): string {
  const authors = team.specialists.filter(({ critic }) => !critic);
  return paragraphs(
    `No specialist of the ${team.name} team fits this request. ${oneLine(team.description)} You can ask about:`,
    authors.map(({ name, description }) => `- **${name}**: ${oneLine(description)}`).join("\n"),
  );
}

function lead({ review, options, error }: Turn, answered: Opinion[]): string {
  const stances = answered.flatMap(({ agent, stance }) => (stance ? [`${agent}: ${stance}`] : []));
  return paragraphs(
    stances.length > 0 && `**Stances:** ${stances.join(" · ")}`,
    review && answered.length > 0 && `**Review:** ${showOutcome(review)}`,
    options.decision &&
      answered.length > 0 &&
      !error &&
      "This is advice for the person who decides. It is not the decision.",
  );
}

function showOutcome({ outcome, rounds, dissent }: Review): string {
  const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;
  return `${OUTCOMES[outcome]}, after ${count(rounds, "round")}${dissent.length ? `, with ${count(dissent.length, "open objection")}` : ""}.`;
}

function showOpinion({ agent, stance, unreviewed, text }: Opinion): string {
  const notes = [stance, unreviewed && "revised, unreviewed"].filter(Boolean);
  return `## ${agent}${notes.length ? ` (${notes.join("; ")})` : ""}\n\n${containMarkdown(text)}`;
}

/** A reviewer's ids mean nothing under another's name, so its citations are given as their sources. */
function showObjection({ from, to, round, text, evidence = [], reply }: Critique): string {
  const sourced = renameCitations(text, (id) => evidence.find((item) => item.id === id)?.source);
  const answer = reply ? `**${to}** replied: ${oneLine(withoutCitations(reply))}` : `${to} has not replied.`;
  return `**${from}** to **${to}**, round ${round}: ${oneLine(sourced)}\n  - ${answer}`;
}

function sourcesOf({ agent, text, evidence }: Opinion): string[] {
  const cited = citedEvidence(text, evidence);
  if (cited.length) return cited.map(({ id, source }) => `${agent} [${id}]: ${oneLine(source)}`);
  const given = [...new Set(evidence.map(({ source }) => oneLine(source)))];
  return given.length ? [`${agent} cites nothing. It was given: ${given.join("; ")}`] : [];
}
