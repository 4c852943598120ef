// This thread builds a large index. It replies to each batch of passages once it has added them.
import { parentPort, workerData } from "node:worker_threads";
import { type Indexed, PassageIndex } from "./passage-index.ts";

const index = new PassageIndex(workerData.address);

parentPort?.on("message", ({ passages, first }: { passages: Indexed[]; first: number }) => {
  index.add(passages, first);
  parentPort?.postMessage(null);
});
