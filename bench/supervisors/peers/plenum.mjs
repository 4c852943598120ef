// Plenum as users run it: the built `plenum serve`, with its own travel team, storing every case in SQLite.
import { fileURLToPath } from "node:url";
import { MODEL_NAME } from "../lib/job.mjs";

const MAIN = fileURLToPath(new URL("../../../dist/cli/main.js", import.meta.url));
const module = new URL("../lib/case-client.mjs", import.meta.url).href;

const server = ({ port, dataDir, modelUrl }) => ({
  command: process.execPath,
  args: [
    ...(process.env.PLENUM_NODE_FLAGS?.split(" ") ?? []),
    MAIN,
    "serve",
    "--port",
    String(port),
    "--team",
    "travel",
  ],
  env: { OPENAI_BASE_URL: modelUrl, OPENAI_MODEL: MODEL_NAME, PLENUM_DATA_DIR: dataDir, PLENUM_LOG_LEVEL: "error" },
});

// As shipped, the travel team makes no summary call: its bottom line is each specialist's first sentence.
const shipped = { server, module, options: { model: "travel" }, skipsMerge: true };

export const contenders = [
  { name: "plenum", ...shipped },
  { name: "plenum-summary", server, module, options: { model: "travel", summary: "brief" }, latencyOnly: true },
  { name: "plenum-review", ...shipped, options: { model: "travel", review: true }, latencyOnly: true },
];
