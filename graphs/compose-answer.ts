import { layOutItem } from "../agents/lay-out-evidence.ts";
import { paragraphs } from "../agents/prompt-parts.ts";
import type { Turn } from "../contracts/case.ts";
import { citedEvidence, renameCitations } from "../contracts/citations.ts";
import { assumedFacts } from "../contracts/fact-values.ts";
import { descriptionOf, labelFor, roleTitle, showValue, titleOf } from "../contracts/labels.ts";
import { LANGUAGES, type Language } from "../contracts/language.ts";
import type { Critique, Opinion } from "../contracts/opinion.ts";
import { withoutCitations } from "../contracts/without-citations.ts";
import { ANSWER_WORDS as WORDS } from "./answer-words.ts";
import { containMarkdown } from "./contain-markdown.ts";
import { setSharedApart } from "./shared-evidence.ts";
import { summaryStyleOf } from "./summary-of.ts";

/** Review may change any opinion, and a recommendation comes first but is known last. Such an answer has to wait. */
export const canStream = ({ options, team, model }: Turn) =>
  model !== null && !options.review && team.stances.length === 0;

/** Whether the opinions can be shown as they are written. They cannot if a model's summary stands above them. */
export const streamsOpinions = (turn: Turn) =>
  canStream(turn) && (summaryStyleOf(turn) === "leads" || turn.route?.agents.length === 1);

/**
 * The turn's one Markdown text, in its language: the recommendation, the summary, what needs attention, the opinions, the
 * facts, the dissent and the sources. Code alone puts it together. `answerSoFar` must give the start of the same text.
 */
export function composeAnswer(turn: Turn): string {
  const { language, opinions, review, attention, summary, summarizing, recommendation } = turn;
  const { opinions: answered, shared } = setSharedApart(
    turn,
    opinions.filter(({ status }) => status === "answered"),
  );
  const isWhole = summary === summarizing?.text && !summarizing.outdated && !summarizing.error;
  const merged =
    summaryStyleOf(turn) === "full" && isWhole && !summarizing.flags.some(({ kind }) => kind === "truncated");
  const doubts = recommendation?.stance ? recommendation.doubts : [];
  const notices = attention.filter(({ text }) => !doubts.includes(text));
  // The warning about a small model belongs right under the recommendation that it concerns.
  const onTrust = notices.filter(({ kind }) => kind === "small_model");
  const needsAttention = list(
    WORDS.attention(language),
    notices.flatMap((one) => (onTrust.includes(one) ? [] : [oneLine(one.text)])),
  );
  // An opinion is checked after it is written, so a reader who followed the stream can only be told below it.
  const isAttentionBelow = streamsOpinions(turn) && answered.length === opinions.length;
  return paragraphs(
    turn.route?.agents.length === 0 && whatTheTeamDoes(turn),
    showRecommendation(turn),
    ...onTrust.map(({ text }) => oneLine(text)),
    lead(turn, answered),
    summary && containMarkdown(summary),
    !isAttentionBelow && needsAttention,
    ...(merged ? [] : answered.map((opinion) => showOpinion(turn, opinion))),
    shared.length > 0 && `## ${WORDS.shared(language)}`,
    ...shared.map((item) => containMarkdown(layOutItem(turn, item))),
    isAttentionBelow && needsAttention,
    answered.length > 0 && list(WORDS.facts(language), showFacts(turn)),
    list(WORDS.dissent(language), review?.dissent.map((objection) => showObjection(turn, objection)) ?? []),
    list(WORDS.sources(language), [
      ...answered.flatMap((opinion) => sourcesOf(turn, opinion)),
      ...shared.map(({ id, source }) => `${WORDS.shared(language)} [${id}]: ${label(turn, source)}`),
    ]),
  );
}

/** Makes text safe to stand inside a line. The ": " keeps its start from being read as a code fence. */
const oneLine = (text: string) => containMarkdown(`: ${text.replace(/\s+/g, " ").trim()}`).slice(2);

const role = (turn: Turn, name: string) => oneLine(roleTitle(turn, name));
const label = (turn: Turn, name: string) => oneLine(labelFor(turn, name));

export const opinionHeading = (turn: Turn, agent: string) => `## ${role(turn, agent)}`;

export const withdrawalLine = (language?: Language) => `\n\n*${WORDS.withdrawn(language)}*\n\n`;

const list = (heading: string, items: string[]) =>
  items.length > 0 && `## ${heading}\n\n${items.map((item) => `- ${item}`).join("\n")}`;

function whatTheTeamDoes(turn: Turn): string {
  const { team, language } = turn;
  const authors = team.specialists.filter(({ critic }) => !critic);
  return paragraphs(
    oneLine(WORDS.nobodyFits(language, { team: titleOf(team, language), description: descriptionOf(team, language) })),
    authors.map((each) => `- **${role(turn, each.name)}**: ${oneLine(descriptionOf(each, language))}`).join("\n"),
  );
}

function showRecommendation(turn: Turn): string {
  if (!turn.recommendation?.stance) return "";
  const { stance, settled, doubts } = turn.recommendation;
  return paragraphs(
    (settled ? WORDS.settled : WORDS.unsettled)(turn.language, label(turn, stance)),
    doubts.map((doubt) => `- ${oneLine(doubt)}`).join("\n"),
  );
}

function showFacts(turn: Turn): string[] {
  const { facts, team, language, unreadFacts = [] } = turn;
  const pair = (name: string, value: unknown) => `${labelFor(turn, name)}: ${showValue(turn, value)}`;
  const known = Object.entries(facts).map(([name, { value, by, quote }]) => {
    const origin = by === "user" ? WORDS.given(language) : quote ? WORDS.quoted(language, quote) : "";
    return pair(name, value) + origin;
  });
  const assumed = Object.entries(assumedFacts(team, facts)).map(([name, value]) => pair(name, value));
  const unread = unreadFacts.map((name) => labelFor(turn, name));
  return [
    ...known,
    ...(assumed.length ? [`${WORDS.assumed(language)}: ${assumed.join("; ")}`] : []),
    ...(unread.length ? [`${WORDS.unread(language)}: ${unread.join(", ")}`] : []),
  ].map(oneLine);
}

function lead(turn: Turn, answered: Opinion[]): string {
  if (answered.length === 0) return "";
  const { language, review, options, error } = turn;
  const stances = answered.flatMap(({ agent, stance }) =>
    stance ? `${role(turn, agent)}: ${label(turn, stance)}` : [],
  );
  return paragraphs(
    stances.length > 0 && `**${WORDS.stances(language)}:** ${stances.join(" · ")}`,
    review && `**${WORDS.review(language)}:** ${WORDS.outcome(language, { ...review, open: review.dissent.length })}`,
    options.decision && !error && WORDS.onlyAdvice(language),
  );
}

export function showOpinion(turn: Turn, { agent, stance, unreviewed, text, output }: Opinion): string {
  const notes = [stance && label(turn, stance), unreviewed && WORDS.unreviewed(turn.language)].filter(Boolean);
  const fields = Object.entries(output ?? {}).flatMap(([name, value]) => {
    const items = [value].flat().filter((item) => item !== null && name !== "stance");
    const shown = items.map((item) => oneLine(showValue(turn, item)));
    const values = shown.length > 1 ? `\n  - ${shown.join("\n  - ")}` : ` ${shown[0]}`;
    return shown.length ? [`- **${label(turn, name)}:**${values}`] : [];
  });
  const heading = opinionHeading(turn, agent) + (notes.length ? ` (${notes.join("; ")})` : "");
  return paragraphs(heading, containMarkdown(text), fields.join("\n"));
}

/** Each specialist numbers its own evidence, so the reviewer's citations are replaced by the names of their sources. */
function showObjection(turn: Turn, { round, text, evidence = [], reply, ...pair }: Critique): string {
  const { language } = turn;
  const [from, to] = [role(turn, pair.from), role(turn, pair.to)];
  const sourced = renameCitations(text, (id) => {
    const source = evidence.find((item) => item.id === id)?.source;
    return source && labelFor(turn, source);
  });
  const answer = reply
    ? `${WORDS.replied(language, to)}: ${oneLine(withoutCitations(reply))}`
    : WORDS.noReply(language, to);
  return `${WORDS.objection(language, { from, to, round })}: ${oneLine(sourced)}\n  - ${answer}`;
}

function sourcesOf(turn: Turn, { agent, text, evidence }: Opinion): string[] {
  const cited = citedEvidence(text, evidence);
  if (cited.length) return cited.map(({ id, source }) => `${role(turn, agent)} [${id}]: ${label(turn, source)}`);
  // A passage is named by its document and top heading, or else a whole policy would be listed clause by clause.
  const sources = [...new Set(evidence.map(({ source }) => label(turn, source.replace(/ › .*/, ""))))].join("; ");
  return sources ? [WORDS.citesNothing(turn.language, { role: role(turn, agent), sources })] : [];
}

/** Finds each specialist's own words in an earlier answer of this team, in any language, that a chat sent back. */
export function opinionsIn(message: string, turn: Turn): Opinion[] {
  // A chat keeps all that was streamed to it, including text that was then withdrawn.
  const answer = LANGUAGES.reduce((rest, language) => rest.split(withdrawalLine(language)).at(-1) ?? "", message);
  const agentsByHeading = new Map<string, string | null>();
  for (const language of LANGUAGES) {
    for (const words of [WORDS.shared, WORDS.attention, WORDS.facts, WORDS.dissent, WORDS.sources])
      agentsByHeading.set(`## ${words(language)}`, null);
    for (const { name } of turn.team.specialists) {
      // An answer that was written before the specialist had a title has its name as the heading.
      agentsByHeading.set(`## ${name}`, name).set(opinionHeading({ ...turn, language }, name), name);
    }
  }
  const known = [...agentsByHeading.keys()].sort((a, b) => b.length - a.length);
  const headings = [...answer.matchAll(/^## .*/gm)].flatMap(({ 0: line, index }) => {
    const heading = known.find((each) => line === each || (line.startsWith(`${each} (`) && line.endsWith(")")));
    return heading ? { agent: agentsByHeading.get(heading), start: index, end: index + line.length } : [];
  });
  return headings.flatMap(({ agent, end }, place) => {
    if (!agent) return [];
    const text = answer.slice(end, headings[place + 1]?.start).trim();
    return { agent, status: "answered", text, stance: null, evidence: [], flags: [], error: null };
  });
}
