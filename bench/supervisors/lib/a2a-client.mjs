import { randomUUID } from "node:crypto";
import { SendMessageRequest } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";
import { childUrl, IS_REAL_MODEL, SPECIALISTS } from "./job.mjs";

const textOf = ({ parts }) => parts.map((part) => part.content.value).join("");

/** Reads the four agent cards. Each specialist gets ask(text, onText?), which streams when given onText. */
export function connectSpecialists(basePort) {
  return Promise.all(
    SPECIALISTS.map(async ({ id, description }, index) => {
      const client = await new ClientFactory().createFromUrl(childUrl(index, basePort));
      async function ask(text, onText) {
        const request = SendMessageRequest.fromJSON({
          message: { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text }] },
        });
        // Node's fetch waits five minutes for a reply to begin, and a real model on a CPU can take longer.
        if (!onText && !IS_REAL_MODEL) return (await client.sendMessage(request)).artifacts.map(textOf).join("");
        let answer = "";
        for await (const { payload } of client.sendMessageStream(request)) {
          if (payload.$case !== "artifactUpdate") continue;
          const piece = textOf(payload.value.artifact);
          answer += piece;
          onText?.(piece);
        }
        return answer;
      }
      return { id, description, ask };
    }),
  );
}
