import { Readable } from "node:stream";
import type { Logger } from "pino";
import { hangUpSignal, sendFrames } from "../../a2a-servers/event-stream.ts";
import { titleOf } from "../../contracts/labels.ts";
import type { Team } from "../../team-files/team.ts";
import { type Route, route } from "../route.ts";
import type { ServedTeams } from "../served-teams.ts";
import { ChatCompletion, ChatModel, ChatModelList, ChatRequest } from "./chat-schemas.ts";
import { isHousekeeping } from "./front-ends.ts";
import { readChat } from "./read-chat.ts";
import { emptyReply, streamChunks, toCompletion } from "./write-chat.ts";

const modelOf = (team: Team): ChatModel => ({
  id: team.name,
  object: "model",
  created: 0,
  owned_by: "plenum",
  ...(team.title && { name: titleOf(team) }),
});

export const chatRoutes = (teams: ServedTeams, log: Logger): Route[] => [
  route({
    method: "get",
    path: "/v1/models",
    summary: "List the teams as models",
    reply: ChatModelList,
    async handle() {
      return {
        object: "list",
        data: (await teams.list()).flatMap((each) => ("team" in each ? modelOf(each.team) : [])),
      };
    },
  }),
  route({
    method: "get",
    path: "/v1/models/:team",
    summary: "Read one team as a model",
    reply: ChatModel,
    handle: async ({ params }) => modelOf(await teams.find(params.team)),
  }),
  route({
    method: "post",
    path: "/v1/chat/completions",
    summary: "Ask a team as if it were a model. Each call is a stored case, whose id is the completion's.",
    headers: ["Idempotency-Key"],
    body: ChatRequest,
    withFiles: true,
    reply: ChatCompletion,
    media: ["text/event-stream"],
    async handle({ cases, body, reading, idempotencyKey, response }) {
      const hangUp = hangUpSignal(response);
      if (isHousekeeping(body)) {
        const { completion, chunks } = emptyReply(body);
        return body.stream ? sendFrames(response, Readable.from(chunks), hangUp) : completion;
      }
      const started = await cases.create({ ...readChat(body), ...reading, idempotencyKey });
      const { id } = started.case;
      try {
        if (body.stream) {
          const chunks = streamChunks(started.case, cases.follow(id, { signal: hangUp }), body, log);
          return await sendFrames(response, chunks, hangUp);
        }
        // OpenAI's clients repeat a call that failed, and each repeat would be another case.
        response.set("X-Should-Retry", "false");
        return toCompletion(await cases.settled(id, hangUp));
      } finally {
        if (hangUp.aborted && !started.repeated && (await cases.info(id)).status === "running") await cases.cancel(id);
      }
    },
  }),
];
