import { paragraphs } from "../agents/prompt-parts.ts";
import type { Recommendation, Turn } from "../contracts/case.ts";
import { citedEvidence, renameCitations } from "../contracts/citations.ts";
import { assumedFacts } from "../contracts/fact-values.ts";
import type { Critique, Opinion, Review } from "../contracts/opinion.ts";
import { withoutCitations } from "../contracts/without-citations.ts";
import { containMarkdown } from "./contain-markdown.ts";
import { summaryStyleOf } from "./summary-of.ts";

const OUTCOMES = { agreed: "agreed", split: "split", incomplete: "incomplete, since some work failed" };

/**
 * The turn's one Markdown text: the recommendation, the summary, what needs attention, the opinions, the facts, the dissent
 * and the sources. No model has a say in it.
 */
export function composeAnswer(turn: Turn): string {
  const { opinions, review, attention, summary, summarizing, recommendation } = turn;
  const answered = opinions.filter(({ status }) => status === "answered");
  const isWhole = summary === summarizing?.text && !summarizing.outdated && !summarizing.error;
  const merged =
    summaryStyleOf(turn) === "full" && isWhole && !summarizing.flags.some(({ kind }) => kind === "truncated");
  const doubts = recommendation?.stance ? recommendation.doubts : [];
  return paragraphs(
    turn.route?.agents.length === 0 && whatTheTeamDoes(turn),
    recommendation?.stance && showRecommendation(recommendation),
    lead(turn, answered),
    summary && containMarkdown(summary),
    list(
      "Needs attention",
      attention.flatMap(({ text }) => (doubts.includes(text) ? [] : [oneLine(text)])),
    ),
    ...(merged ? [] : answered.map(showOpinion)),
    answered.length > 0 && list("Facts", showFacts(turn)),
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

function showRecommendation({ stance, settled, doubts }: Recommendation): string {
  const reason = settled ? "settled. The specialists agree, and so does an independent check." : "not settled.";
  return paragraphs(
    `**Recommendation: ${stance}**, ${reason}`,
    doubts.map((doubt) => `- ${oneLine(doubt)}`).join("\n"),
  );
}

const showValue = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

function showFacts({ facts, team, unreadFacts = [] }: Turn): string[] {
  const known = Object.entries(facts).map(([name, { value, by, quote }]) => {
    const origin = by === "user" ? " (given)" : quote ? ` (from "${quote}")` : "";
    return oneLine(`${name}: ${showValue(value)}${origin}`);
  });
  const assumed = Object.entries(assumedFacts(team, facts)).map(([name, value]) => `${name}: ${showValue(value)}`);
  return [
    ...known,
    ...(assumed.length ? [oneLine(`Assumed: ${assumed.join("; ")}`)] : []),
    ...(unreadFacts.length ? [oneLine(`Not read: ${unreadFacts.join(", ")}`)] : []),
  ];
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

function showOpinion({ agent, stance, unreviewed, text, output }: Opinion): string {
  const notes = [stance, unreviewed && "revised, unreviewed"].filter(Boolean);
  const fields = Object.entries(output ?? {}).flatMap(([name, value]) => {
    const items = [value].flat().filter((item) => item !== null && name !== "stance");
    const shown = items.map((item) => oneLine(showValue(item)));
    return shown.length ? [`- **${name}:**${shown.length > 1 ? `\n  - ${shown.join("\n  - ")}` : ` ${shown[0]}`}`] : [];
  });
  const heading = `## ${agent}${notes.length ? ` (${notes.join("; ")})` : ""}`;
  return paragraphs(heading, containMarkdown(text), fields.join("\n"));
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
