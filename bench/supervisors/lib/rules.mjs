// What the simulated model says. It depends only on the request body and the rules. README.md states them.
import { createHash } from "node:crypto";
import { instantiate } from "./schemas.mjs";

export const RULES = {
  answerTokens: 250,
  mergeFactor: 0.8,
  argumentTokens: 40,
  minSummaryTokens: 80,
  verdict: "agree",
};
export const CHARS_PER_TOKEN = 4;

const KEYWORDS = {
  sightseeing: /sightsee/i,
  packing: /\bpack|\bbring\b/i,
  transport: /transport|\btrain\b|\bget from\b/i,
  budget: /budget|\bcost|\byen\b/i,
};
/**
 * What the bench's requests state, as a model that reads them rightly would report it. `field` matches the name of the
 * schema's field that takes the value.
 */
const STATEMENTS = [
  { words: /sightsee\w*/i, field: /topic/i, value: "sights" },
  { words: /what to bring/i, field: /topic/i, value: "packing" },
  { words: /transport|get from/i, field: /topic/i, value: "route" },
  { words: /budget|cost/i, field: /topic/i, value: "cost" },
  { words: /Tokyo Station/, field: /^from$/, value: "from" },
  { words: /Asakusa/, field: /^to$/, value: "to" },
  { words: /two adults/, field: /adults/i, value: 2 },
  { words: /a (?:small )?child/, field: /children/i, value: 1 },
  { words: /rain (?:is due )?after lunch/, field: /rain/i, value: "afternoon" },
  { words: /8000 yen/, field: /budget/i, value: 8000 },
  { words: /half a day/, field: /days/i, value: 0.5 },
];
const TOPICS = Object.keys(KEYWORDS);
const TOPIC = new RegExp(TOPICS.join("|"), "gi");
const TOKENS_PER_WORD = 4 / 3;
const WORDS = ["day ", "out ", "see ", "the ", "old ", "inn ", "and ", "eat ", "tea ", "map ", "bus ", "run "];
const SENTENCE_TOKENS = 20;
const ANSWER_BLOCK = /\[\[([a-z]+)-[0-9a-f]+ [^\]]*\]\]/g;
const EVIDENCE_ITEM = /\[e\d+\]/;
const GROUNDING_TOOL_NAME = new RegExp(`(?:${TOPIC.source})[_-]grounding|grounding[_-](?:${TOPIC.source})`, "gi");
const REFERENCED_REQUEST = /\([0-9a-f]{8}\) [^\n"<\\]*/g; // worker.mjs puts the reference there
const MENU_LINE = new RegExp(`^\\W*\\w*(?:${TOPIC.source})\\w*\\W*:`, "i");
const SELF_DESCRIPTION = /\byou(?: are|'re) (?!not\b)[^.,;:\n]*/i;
const WORD_LIMIT = /\b(?:at most|under|no more than)\s+(\d+)\s+words|\b(\d+)\s+words\s+or\s+(?:fewer|less)/gi;

export const countTokens = (text) => Math.ceil(text.length / CHARS_PER_TOKEN);
const textOf = (content) =>
  Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");
const joinText = (messages) => messages.map(({ content }) => textOf(content)).join("\n");
const isSystem = ({ role }) => role === "system" || role === "developer";
const isGrounding = (tool) => /grounding/i.test(tool.name);
const toolsOf = (body) => (body.tools ?? []).map((tool) => tool.function).filter(Boolean);
/** Distinct topics, in the order of their first mention. */
const topicsIn = (text) => [
  ...new Set(
    String(text ?? "")
      .toLowerCase()
      .match(TOPIC) ?? [],
  ),
];

export const renderMessage = ({ role, content, tool_calls: calls }) =>
  `<${role}>${textOf(content)}${(calls ?? []).map((call) => call.function.name + call.function.arguments).join("")}</>`;

/** The prompt as text, and its `constant` start: the schemas and the leading system messages. */
export function renderPrompt(body) {
  const schemas = [...toolsOf(body), body.response_format?.json_schema?.schema].filter(Boolean);
  const head = schemas.map((schema) => JSON.stringify(schema)).join("");
  const messages = body.messages.map(renderMessage);
  const leading = body.messages.findIndex((message) => !isSystem(message));
  return { prompt: head + messages.join(""), constant: head + messages.slice(0, leading).join("") };
}

/** Sentences of words that are one token each. */
function filler(tokens, seed) {
  return Array.from({ length: Math.max(0, tokens) }, (_, index) => {
    const place = index % SENTENCE_TOKENS;
    if (place === SENTENCE_TOKENS - 1) return "go. ";
    return place === 0 ? "Now " : WORDS[seed.charCodeAt(index % seed.length) % WORDS.length];
  }).join("");
}

/** The user's own words, without the menus, evidence and answers that a coordinator puts around them. */
function requestOf(messages) {
  const users = messages.filter(({ role }) => role === "user");
  const referenced = joinText(users).match(REFERENCED_REQUEST);
  if (referenced) return referenced.at(-1);
  const lines = textOf(users.at(-1)?.content).replace(ANSWER_BLOCK, "").split("\n");
  return lines
    .filter((line) => !EVIDENCE_ITEM.test(line) && !MENU_LINE.test(line) && !line.includes("GROUNDING:"))
    .join("\n");
}

/** Each clue, strongest first, narrows the topics that are left. */
function narrow(clues) {
  let left = TOPICS;
  for (const clue of clues) {
    const kept = clue.filter((topic) => left.includes(topic));
    if (kept.length) left = kept;
  }
  return left === TOPICS ? "general" : left[0];
}

function mergeTokens(text, answers, rules) {
  const limits = [...text.matchAll(WORD_LIMIT)].map(([, after, before]) => Number(after ?? before));
  if (limits.length) return Math.max(rules.minSummaryTokens, Math.round(Math.max(...limits) * TOKENS_PER_WORD));
  return Math.round(rules.mergeFactor * [...answers.values()].reduce((sum, tokens) => sum + tokens));
}

export function decide(body, rules = RULES, prompt = renderPrompt(body).prompt) {
  const seed = createHash("sha1").update(prompt).digest("hex");
  const system = joinText(body.messages.filter(isSystem));
  const conversation = joinText(body.messages.filter((message) => !isSystem(message)));
  const request = requestOf(body.messages);
  const needed = TOPICS.filter((topic) => KEYWORDS[topic].test(request));
  const facts = {
    needed,
    topicOf: (name) => topicsIn(name)[0],
    statements: STATEMENTS.flatMap(({ words, ...statement }) =>
      words.test(request) ? { ...statement, quote: request.match(words)[0] } : [],
    ),
    verdict: rules.verdict,
    argument: (request + filler(rules.argumentTokens, seed)).slice(0, rules.argumentTokens * CHARS_PER_TOKEN),
  };
  const answers = new Map([...prompt.matchAll(ANSWER_BLOCK)].map(([block, topic]) => [topic, countTokens(block)]));
  const called = new Set(
    body.messages.flatMap((message) => (message.tool_calls ?? []).map((call) => call.function.name)),
  );
  const open = body.tool_choice === "none" ? [] : toolsOf(body).filter((tool) => !called.has(tool.name));
  const toCall = (tool) => ({ name: tool.name, arguments: JSON.stringify(instantiate(tool.parameters ?? {}, facts)) });

  const groundingTools = toolsOf(body).filter(isGrounding);
  const grounded =
    system.includes("GROUNDING:") || conversation.includes("GROUNDING:") || EVIDENCE_ITEM.test(conversation);
  const modelTopics = topicsIn(body.model);
  const evidenceTopics = topicsIn(conversation.match(GROUNDING_TOOL_NAME));
  // A specialist may be shown earlier answers (a revision, a follow-up), and a merge may be shown everyone's evidence.
  const isSpecialist =
    modelTopics.length || groundingTools.length || (grounded && (!answers.size || evidenceTopics.length === 1));

  const due = isSpecialist ? [] : needed.filter((topic) => !answers.has(topic));
  const delegates = open.filter((tool) => due.includes(facts.topicOf(tool.name)));
  if (delegates.length) {
    return {
      kind: "delegate",
      calls: delegates.slice(0, body.parallel_tool_calls === false ? 1 : undefined).map(toCall),
    };
  }
  const grounding = open.find(isGrounding);
  if (grounding && !grounded) return { kind: "ground", calls: [toCall(grounding)] };
  if (body.response_format?.type === "json_schema") {
    return { kind: "structured", text: JSON.stringify(instantiate(body.response_format.json_schema.schema, facts)) };
  }
  if (answers.size && !isSpecialist) {
    return {
      kind: "merge",
      text: filler(mergeTokens(`${system}\n${conversation}`, answers, rules), seed),
      topics: [...answers.keys()],
    };
  }
  const toolTopics = topicsIn(groundingTools.map((tool) => tool.name));
  const topic = narrow([
    modelTopics,
    toolTopics,
    evidenceTopics,
    topicsIn(system.match(SELF_DESCRIPTION)).slice(0, 1),
    topicsIn(system),
  ]);
  const text = `[[${topic}-${seed.slice(0, 6)} ${filler(rules.answerTokens, seed)}`;
  return { kind: "answer", text: `${text.slice(0, rules.answerTokens * CHARS_PER_TOKEN - 2)}]]`, topics: [topic] };
}
