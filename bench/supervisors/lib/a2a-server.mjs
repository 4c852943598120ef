// Four real A2A servers (JSON-RPC, protocol 1.0), one port each, in one process.
import { once } from "node:events";
import { AGENT_CARD_PATH, AgentCard, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore, STATE_HEADERS_KEY } from "@a2a-js/sdk/server";
import { agentCardHandler, jsonRpcHandler, UserBuilder } from "@a2a-js/sdk/server/express";
import express from "express";
import { toolLoop } from "./chat.mjs";
import { childUrl, SPECIALISTS } from "./job.mjs";

const TOKENS_PER_UPDATE = Number(process.env.TOKENS_PER_UPDATE ?? 16);
const EVIDENCE_TOKENS = Number(process.env.EVIDENCE_TOKENS ?? 0);

const groundingOf = ({ facts }) => `GROUNDING: ${facts}`.padEnd(EVIDENCE_TOKENS * 4, `; ${facts}`);

export function answerWithToolLoop(specialist, userText, onText) {
  const name = `lookup_${specialist.id}_grounding`;
  const system = `You are the ${specialist.id} specialist. ${specialist.description} Base your answer on the reference facts from ${name} and keep to your own subject.`;
  return toolLoop(
    {
      messages: [
        { role: "system", content: system },
        { role: "user", content: userText },
      ],
      tools: [
        {
          type: "function",
          function: {
            name,
            description: "Returns reference facts for this request.",
            parameters: { type: "object", properties: {} },
          },
        },
      ],
      runTool: () => groundingOf(specialist),
      max_tokens: 600,
    },
    onText,
  );
}

function executorFor(specialist, answer) {
  return {
    async execute({ taskId, contextId, context, userMessage }, bus) {
      let updates = 0;
      const publish = (text, lastChunk) => {
        const artifact = { artifactId: "answer", parts: [{ text }] };
        bus.publish(
          AgentEvent.artifactUpdate(
            TaskArtifactUpdateEvent.fromJSON({ taskId, contextId, artifact, append: updates++ > 0, lastChunk }),
          ),
        );
      };
      // A blocking caller gets one artifact and pays nothing for streaming. A streaming
      // caller gets the first token at once and the rest in small batches.
      const streaming = context.state.get(STATE_HEADERS_KEY)?.accept?.includes("text/event-stream");
      const held = [];
      const onText = (token) => {
        held.push(token);
        if (!updates || held.length >= TOKENS_PER_UPDATE) publish(held.splice(0).join(""), false);
      };
      bus.publish(AgentEvent.task(Task.fromJSON({ id: taskId, contextId, status: { state: "TASK_STATE_WORKING" } })));
      const request = userMessage.parts.map((part) => part.content.value).join("\n");
      const text = await answer(specialist, request, streaming ? onText : undefined);
      publish(streaming ? held.join("") : text, true);
      bus.publish(
        AgentEvent.statusUpdate(
          TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status: { state: "TASK_STATE_COMPLETED" } }),
        ),
      );
      bus.finished();
    },
    async cancelTask() {},
  };
}

export async function serveSpecialists(basePort, answer) {
  for (const [index, specialist] of SPECIALISTS.entries()) {
    const { id, description } = specialist;
    const card = AgentCard.fromJSON({
      name: id,
      description,
      version: "1.0.0",
      supportedInterfaces: [
        { url: `${childUrl(index, basePort)}/a2a`, protocolBinding: "JSONRPC", protocolVersion: "1.0" },
      ],
      capabilities: { streaming: true },
      defaultInputModes: ["text/plain"],
      defaultOutputModes: ["text/plain"],
      skills: [{ id, name: id, description, tags: [id] }],
    });
    const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executorFor(specialist, answer));
    const server = express()
      .use(`/${AGENT_CARD_PATH}`, agentCardHandler({ agentCardProvider: requestHandler }))
      .use("/a2a", jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }))
      .listen(basePort + index, "127.0.0.1");
    server.keepAliveTimeout = 120_000;
    await once(server, "listening");
  }
  process.send?.("ready");
}
