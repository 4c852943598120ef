// Plenum as users run it: the built `plenum serve`, with its own travel team, storing every case in SQLite.
import { fileURLToPath } from "node:url";
import { MODEL_NAME } from "../lib/job.mjs";

const pathOf = (file) => fileURLToPath(new URL(file, import.meta.url));
export const MAIN = pathOf("../../../dist/cli/main.js");
const NODE_FLAGS = process.env.PLENUM_NODE_FLAGS?.split(" ") ?? [];

/** A heading, or a specialist's name in front of its lead, is not yet the answer. The word after it is. */
const AFTER_A_LABEL = String.raw`(?:\*\*: |## .*\n\n)\S`;

export const settingsFor = ({ dataDir, modelUrl }) => ({
  OPENAI_BASE_URL: modelUrl,
  OPENAI_MODEL: MODEL_NAME,
  PLENUM_DATA_DIR: dataDir,
  PLENUM_LOG_LEVEL: "error",
});

const server = (place) => ({
  command: process.execPath,
  args: [...NODE_FLAGS, MAIN, "serve", "--port", String(place.port), "--team", "travel"],
  env: settingsFor(place),
});

const studioServer = (place) => ({
  command: process.execPath,
  args: [pathOf("../lib/studio-server.mjs"), String(place.port)],
  env: { ...settingsFor(place), LOG_LEVEL: "error" },
  readyPath: "/ok",
});

// The travel team makes no summary call. Code puts each specialist's first sentence on top.
const through = (client, options) => ({
  module: new URL("../lib/plenum-clients.mjs", import.meta.url).href,
  options: { model: "travel", client, ...options },
  skipsMerge: true,
});
const timed = (client) => ({ ...through(client, { answerStart: AFTER_A_LABEL }), onRequest: true, latencyOnly: true });

export const contenders = [
  { name: "plenum", server, options: { model: "travel", answerStart: AFTER_A_LABEL }, skipsMerge: true },
  { name: "plenum-api", server, ...through("api") },
  { name: "plenum-summary", server, options: { model: "travel", summary: "brief" }, latencyOnly: true },
  { name: "plenum-review", server, ...through("api", { review: true }), latencyOnly: true },
  { name: "plenum-a2a", server, ...timed("a2a") },
  { name: "plenum-studio", server: studioServer, ...timed("studio") },
  { name: "plenum-mcp", ...timed("mcp") },
  { name: "plenum-ask", ...timed("ask") },
];
