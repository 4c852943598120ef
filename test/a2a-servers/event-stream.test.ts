import { once } from "node:events";
import { createServer, get } from "node:http";
import { expect, it, onTestFinished, vi } from "vitest";
import { frameOf, hangUpSignal, sendFrames } from "../../a2a-servers/event-stream.ts";

it("takes no more frames than a reader has room for, and lets go when it hangs up", async () => {
  const total = 2000;
  let taken = 0;
  let released = false;
  async function* frames() {
    try {
      for (; taken < total; taken++) yield frameOf("x".repeat(100_000));
    } finally {
      released = true;
    }
  }
  const server = createServer((_, response) => sendFrames(response, frames(), hangUpSignal(response)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const [response] = await once(get(`http://127.0.0.1:${server.address().port}`), "response");
  response.destroy();
  await vi.waitUntil(() => released, { timeout: 30_000 });
  expect(taken).toBeLessThan(total / 2);
});
