import { onTestFinished } from "vitest";
import { z } from "zod";
import { PlenumError } from "../../contracts/errors.ts";
import type { Usage } from "../../contracts/usage.ts";
import { configureModels } from "../../model/configure-models.ts";
import { countMessageTokens } from "../../model/count-tokens.ts";
import type { Message, Model, WriteRequest } from "../../model/model.ts";
import { type ModelServerOptions, startModelServer } from "../support/model-server.ts";

export const MESSAGES: Message[] = [
  { role: "system", content: "You review claims." },
  { role: "user", content: "Is it covered?" },
];
export const PAYOUT = {
  name: "payout",
  description: "Works out a payout.",
  parameters: { type: "object", properties: { amount: { type: "number" } } },
};
const Stance = z.object({ stance: z.enum(["pay", "deny"]) });

export const refusal = (message: string, status = 400, more = {}) => ({
  status,
  body: { error: { message, ...more } },
});

/** A prompt that keeps as many of its items as fit, as a specialist's does. */
export const fitted =
  (items: number, item = "one more piece of evidence about the claim ") =>
  (room: number): Message[] => {
    for (let kept = items; kept >= 0; kept -= 10) {
      const messages: Message[] = [{ role: "user", content: item.repeat(kept) }];
      if (countMessageTokens(messages) <= room) return messages;
    }
    throw new PlenumError("context_exceeded", "The request does not fit.");
  };

/** A real model on a scripted server. `seen` is what a reader of the stream would have. */
export async function serve(answer?: ModelServerOptions["answer"], env = {}, options: ModelServerOptions = {}) {
  const server = await startModelServer({ answer, ...options });
  onTestFinished(server.close);
  const model = (await configureModels({ ...server.env, ...env }))() as Model;
  const seen = { text: "", ever: "", resets: 0, usage: [] as Usage[] };
  const base = { caller: "legal", prompt: () => MESSAGES, onUsage: (usage: Usage) => seen.usage.push(usage) };
  const write = (request: Partial<WriteRequest> = {}) => {
    Object.assign(seen, { text: "", ever: "", resets: 0 });
    return model.write({
      ...base,
      onText(text) {
        seen.text += text;
        seen.ever += text;
      },
      onReset() {
        seen.text = "";
        seen.resets++;
      },
      ...request,
    });
  };
  const choose = () => model.choose({ ...base, schema: Stance });
  const bodies = () => server.requests.map(({ body }) => body);
  return { server, model, seen, write, choose, bodies };
}

export const failureOf = (call: Promise<unknown>): Promise<PlenumError> =>
  call.then(
    (value) => Promise.reject(new Error(`Expected a failure, got ${JSON.stringify(value)}`)),
    (error) => error,
  );
