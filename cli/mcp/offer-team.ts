import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Cases, Started } from "../../cases/cases.ts";
import { Action } from "../../contracts/action.ts";
import { type Case, CaseStatus, Recommendation, type Turn } from "../../contracts/case.ts";
import type { Upload } from "../../contracts/document.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { assumedFacts } from "../../contracts/fact-values.ts";
import { Facts, FactValues } from "../../contracts/facts.ts";
import { roleTitle, titleOf } from "../../contracts/labels.ts";
import { phrase } from "../../contracts/language.ts";
import { Review } from "../../contracts/opinion.ts";
import { SummaryStyle } from "../../contracts/team.ts";
import { verdictChoices } from "../../contracts/turn-words.ts";
import type { ReadOptions } from "../../documents/read-document.ts";
import { plain } from "../../model/plain.ts";
import { textUpload } from "../../server/text-upload.ts";
import type { Team } from "../../team-files/team.ts";
import { callableName } from "../../tools/callable-name.ts";
import { continueTrace } from "../../tracing/propagation.ts";
import { waitingLines } from "../show-actions.ts";
import { asArgument, factLines } from "../show-facts.ts";
import { relayTurn } from "./relay-turn.ts";

const Attachment = z.object({
  name: z.string().describe("Such as claim.md, items.csv or receipt.jpg"),
  text: z.string().nullish(),
  base64: z.string().nullish().describe("In place of text: the file's own bytes, as for a PDF or a photo."),
});

const Question = z.object({
  request: z.string().describe("The user's own words, whole."),
  attachments: z.array(Attachment).nullish().describe("Files to read with the request."),
  encoding: z.string().nullish().describe("Of a text file in base64 that is not UTF-8, such as shift_jis."),
  facts: FactValues.nullish().describe("This team has none."),
  case: z.string().nullish().describe("To follow up: the case of an earlier result."),
});
const TeamQuestion = Question.extend({
  review: z.boolean().nullish().describe("Whether the specialists check one another. It takes longer."),
  summary: SummaryStyle.nullish().describe("leads: each specialist's first sentence. brief, full: written by a model."),
});

const Answer = z.object({
  answer: z.string().describe("Markdown, with the sources, the dissent and what needs attention."),
  case: z.string(),
  status: CaseStatus,
  outcome: Review.shape.outcome.nullable().describe("How the review ended, if there was one."),
  recommendation: Recommendation.nullable().describe("Advice only. Unless it is settled, pass its doubts on."),
  facts: Facts.describe("What the team understood. To correct one, follow up with facts."),
  assumedFacts: FactValues,
  unreadFacts: z.array(z.string()),
  actions: z.array(Action).describe("Proposed calls that have not run. Only a person can approve one."),
  opinions: z.array(z.object({ agent: z.string(), stance: z.string().nullable(), output: z.unknown().optional() })),
});

/** Each call stores a new case or turn, and a team's own tools and agents may reach other systems. */
const ANNOTATIONS = { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: true };

/**
 * Adds the tool `ask_<team>`, and `ask_<team>__<specialist>` for each specialist that writes opinions. `calls` holds
 * the calls that are running.
 */
export function offerTeam(server: McpServer, team: Team, cases: Cases, calls: Set<Promise<unknown>>): void {
  async function start(
    question: z.infer<typeof TeamQuestion>,
    reading: ReadOptions,
    specialist?: string,
  ): Promise<Started> {
    const { request, case: id } = question;
    const turn = {
      request,
      files: question.attachments?.map(uploadOf),
      encoding: question.encoding ?? undefined,
      facts: question.facts ?? undefined,
      summary: question.summary ?? undefined,
      ...reading,
      ...(specialist ? { only: [specialist], review: false } : { review: question.review ?? undefined }),
    };
    if (!id) return cases.create({ ...turn, team: team.name, ...(specialist && { decision: false }) });
    const owner = (await cases.get(id)).team;
    if (owner === team.name) return cases.followUp(id, { only: [], ...turn });
    throw new PlenumError("bad_request", `Case ${id} belongs to the ${owner} team. Ask that team, or leave out case.`);
  }

  function offer(path: string[], description: string, schema: typeof Question): void {
    const [, specialist] = path;
    const title = `Ask ${titleOf(team)}${specialist ? `: ${roleTitle({ team }, specialist)}` : ""}`;
    const inputSchema = team.facts ? schema.extend({ facts: factsField(team) }) : schema;
    const settings = { title, description, inputSchema, outputSchema: Answer, annotations: { title, ...ANNOTATIONS } };
    server.registerTool(callableName(`ask_${path.join("/")}`), settings, (question, { mcpReq: call }) => {
      const running = continueTrace(call._meta, async () => {
        const { current, turn } = await relayTurn(cases, (reading) => start(question, reading, specialist), call);
        return resultOf(current, turn);
      }).finally(() => calls.delete(running));
      calls.add(running);
      return running;
    });
  }

  const authors = team.specialists.filter(({ critic }) => !critic);
  const names = authors.map((author) => titleOf(author)).join(", ");
  offer([team.name], `${team.description} A team (${names}) answers from evidence, with sources.`, TeamQuestion);
  for (const { name, description } of authors)
    offer([team.name, name], `${description} One specialist of the ${titleOf(team)} team answers alone.`, Question);
}

/**
 * The schema shows the client each fact but accepts anything. The turn checks the facts, and its errors are clearer.
 */
function factsField({ facts = {} }: Team) {
  // A default in the schema would tempt a model to send it as the user's word.
  const fields = Object.entries(facts).map(([name, { default: _, ...field }]) => [
    name,
    { anyOf: [field, { type: "null" }] },
  ]);
  return z
    .looseObject({})
    .meta({ properties: Object.fromEntries(fields) })
    .nullish()
    .describe("Only to correct a fact, or to give one that the request does not state. Null takes one back.");
}

function uploadOf({ name, text, base64 }: z.infer<typeof Attachment>): Upload {
  if (base64 && !text) return { name, bytes: Buffer.from(base64.replace(/^data:[^,]*,/, ""), "base64") };
  if (typeof text === "string" && !base64) return textUpload({ name, text });
  throw new PlenumError("bad_request", `Give the attachment ${JSON.stringify(name)} either text or base64.`);
}

const WHAT_NEXT = phrase<{ id: string; decide: string | false }>({
  en: ({ id, decide }) =>
    `This is case ${id}. ${decide ? `It awaits a person's decision: ${decide}` : "To follow up, pass it as case."}`,
  ja: ({ id, decide }) =>
    `案件IDは ${id} です。${decide ? `決裁者の決定を待っています: ${decide}` : "追加で依頼するには、このIDをcaseに指定してください。"}`,
  ko: ({ id, decide }) =>
    `케이스 ID는 ${id}입니다. ${decide ? `결정권자의 결정을 기다리고 있습니다: ${decide}` : "추가 요청을 하려면 이 ID를 case에 지정하세요."}`,
});

function resultOf(current: Case, turn: Turn): CallToolResult {
  const { id, status } = current;
  const { answer, error, review, team, recommendation, facts, unreadFacts = [], actions, opinions } = turn;
  const decide =
    status === "awaiting_decision" && `plenum cases decide ${id} <${verdictChoices(turn).map(asArgument).join("|")}>`;
  const structuredContent: z.infer<typeof Answer> = {
    answer,
    case: id,
    status,
    outcome: review?.outcome ?? null,
    recommendation,
    facts,
    assumedFacts: assumedFacts(team, facts),
    unreadFacts,
    actions,
    opinions: opinions.map(({ agent, stance, output }) => ({ agent, stance, output })),
  };
  const footer = [...factLines(turn), ...waitingLines(current), WHAT_NEXT(turn.language, { id, decide })].join("\n");
  return {
    content: [answer, plain(footer)].map((text) => ({ type: "text", text })),
    structuredContent,
    isError: error !== null,
  };
}
