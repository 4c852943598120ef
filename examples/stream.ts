import { stream } from "plenum-agents";
import { support } from "./support-team.ts";

for await (const event of stream(support, "Where is my order?", { context: { customerId: "c1" } })) {
  if (event.type === "task.started") console.log(`${event.agent} has started`);
  if (event.type === "text.delta") process.stdout.write(event.text);
  if (event.type === "text.reset") console.log("\n(withdrawn)");
  if (event.type === "turn.finished") console.log(`\n${event.error?.message ?? "done"}`);
}
