import { expect, it, onTestFinished } from "vitest";
import { serve } from "../../cli/serve.ts";
import { startModelServer } from "../support/model-server.ts";

it("refuses the network without tokens, a port that is none, and one in use", async () => {
  const taken = await startModelServer();
  onTestFinished(taken.close);
  const refusal = (words) => ({ code: "bad_settings", message: expect.stringContaining(words) });
  await expect(serve({ port: "0", host: "0.0.0.0" })).rejects.toMatchObject(refusal("PLENUM_TOKENS"));
  await expect(serve({ port: "70000", host: "127.0.0.1" })).rejects.toMatchObject(refusal("--port"));
  await expect(serve({ port: new URL(taken.url).port, host: "127.0.0.1" })).rejects.toMatchObject(refusal("in use"));
});
