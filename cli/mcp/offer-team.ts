import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { Cases, Started } from "../../cases/cases.ts";
import { type Case, CaseStatus, type Turn } from "../../contracts/case.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { enforceLimit } from "../../contracts/limits.ts";
import { Review } from "../../contracts/opinion.ts";
import { verdictsOf } from "../../contracts/team.ts";
import type { Team } from "../../team-files/team.ts";
import { callableName } from "../../tools/callable-name.ts";
import { continueTrace } from "../../tracing/propagation.ts";
import { type Call, relayTurn } from "./relay-turn.ts";

const Question = z.object({
  request: z.string().describe("The user's own words, whole."),
  attachments: z
    .array(z.object({ name: z.string().describe("Such as claim.md, claim.txt or items.csv"), text: z.string() }))
    .nullish()
    .describe("Texts to read with the request."),
  case: z.string().nullish().describe("To follow up: the case of an earlier result."),
});
const TeamQuestion = Question.extend({
  review: z.boolean().nullish().describe("Whether the specialists check one another. It takes longer."),
});

const Answer = z.object({
  answer: z.string().describe("Markdown, with the sources, the dissent and what needs attention."),
  case: z.string(),
  status: CaseStatus,
  outcome: Review.shape.outcome.nullable().describe("How the review ended, if there was one."),
});

/** Adds `ask_<team>`, and `ask_<team>__<specialist>` for each that writes opinions. `calls` holds those under way. */
export function offerTeam(server: McpServer, team: Team, cases: Cases, calls: Set<Promise<unknown>>): void {
  async function start(question: z.infer<typeof TeamQuestion>, specialist?: string): Promise<Started> {
    const { request, case: id } = question;
    const attachments = question.attachments ?? [];
    enforceLimit("MAX_UPLOAD_FILES", attachments.length, "The number of attachments");
    const files = attachments.map(({ name, text }) => ({ name: asTextFile(name), bytes: Buffer.from(text) }));
    const turn = {
      request,
      files,
      ...(specialist ? { only: [specialist], review: false } : { review: question.review ?? undefined }),
    };
    if (!id) return cases.create({ ...turn, team: team.name, ...(specialist && { decision: false }) });
    const owner = (await cases.get(id)).team;
    if (owner === team.name) return cases.followUp(id, { only: [], ...turn });
    throw new PlenumError("bad_request", `Case ${id} belongs to the ${owner} team. Ask that team, or leave out case.`);
  }

  function offer(path: string[], description: string, inputSchema: typeof Question): void {
    const settings = { title: `Ask ${path.join(": ")}`, description, inputSchema, outputSchema: Answer };
    server.registerTool(callableName(`ask_${path.join("/")}`), settings, (question, call: Call) => {
      const running = continueTrace(call._meta, async () => {
        const { current, turn } = await relayTurn(cases, await start(question, path[1]), call);
        return resultOf(current, turn);
      }).finally(() => calls.delete(running));
      calls.add(running);
      return running;
    });
  }

  const authors = team.specialists.filter(({ critic }) => !critic);
  const names = authors.map(({ name }) => name).join(", ");
  offer([team.name], `${team.description} A team (${names}) answers from evidence, with sources.`, TeamQuestion);
  for (const { name, description } of authors)
    offer([team.name, name], `${description} One specialist of the ${team.name} team answers alone.`, Question);
}

/** A client that has read claim.pdf sends its text under that name. */
const asTextFile = (name: string) => (/\.(md|txt|html?|csv|tsv)$/i.test(name) ? name : `${name}.txt`);

function resultOf({ id, status }: Case, { answer, error, review, team }: Turn): CallToolResult {
  const next =
    status === "awaiting_decision"
      ? `It awaits a person's decision: plenum cases decide ${id} <${verdictsOf(team).join("|")}>`
      : "To follow up, pass it as case.";
  return {
    content: [answer, `This is case ${id}. ${next}`].map((text) => ({ type: "text", text })),
    structuredContent: { answer, case: id, status, outcome: review?.outcome ?? null } satisfies z.infer<typeof Answer>,
    isError: error !== null,
  };
}
