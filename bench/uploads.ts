// Sends a 49 MB CSV through each interface of the built server, and reports the slowest /healthz until the turn ends.
//   npx tsx bench/uploads.ts [megabytes]
import { setTimeout as sleep } from "node:timers/promises";
import { formOf, jsonBlob, startServer } from "./start-server.ts";

const ROW = "Dining chair,Kitchen,2019-04-02,120.50,Water damage to the legs\n";
const megabytes = Number(process.argv[2] ?? 49);
const csv = (name: string) =>
  Buffer.from(`${name},room,bought,price,note\n${ROW.repeat((megabytes * 1e6) / ROW.length)}`);
const text = "What did the chairs cost?";

/** Each file has its own first column, so that no interface finds another's index. */
const INTERFACES: Record<string, () => FormData | Blob> = {
  "/api/cases": () => formOf({ team: "desk", request: text }, { name: "items.csv", bytes: csv("item") }),
  "/v1/chat/completions"() {
    const file = { filename: "items.csv", file_data: csv("thing").toString("base64") };
    const content = [
      { type: "text", text },
      { type: "file", file },
    ];
    return jsonBlob({ model: "desk", messages: [{ role: "user", content }] });
  },
  "/agents/desk/message:send"() {
    const parts = [{ text }, { raw: csv("object").toString("base64"), filename: "items.csv" }];
    return jsonBlob({ message: { messageId: "1", role: "ROLE_USER", parts } });
  },
};

const server = await startServer();
server.addTeam("desk", 1);
const { call } = server;
const runTurn = (path: string, body: object) => (path === "/api/cases" ? server.runTurn : call)(path, body);

try {
  await runTurn("/api/cases", jsonBlob({ team: "desk", request: text }));
  for (const [path, makeBody] of Object.entries(INTERFACES)) {
    const turn = runTurn(path, makeBody()).then(() => true);
    const start = performance.now();
    const waits: number[] = [];
    while (!(await Promise.race([turn, sleep(20, false)]))) {
      const asked = performance.now();
      await call("/healthz");
      waits.push(performance.now() - asked);
    }
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    console.log(
      `| \`${path}\` | ${seconds} s | slowest of ${waits.length} /healthz: ${Math.max(...waits).toFixed(0)} ms |`,
    );
  }
} finally {
  await server.stop();
}
