// The server that `npm run dev` starts for Studio, with the travel graph alone and no watcher of files.
import { fileURLToPath } from "node:url";
import { startServer } from "@langchain/langgraph-api/server";
import { studioGraph } from "../../../dist/graphs/studio.js";

export const travel = studioGraph("travel");

const graphs = { travel: `${fileURLToPath(import.meta.url)}:travel` };
// The server imports this file for its graph, so waiting for it here would never end.
void startServer({ port: Number(process.argv[2]), host: "127.0.0.1", nWorkers: 10, cwd: process.cwd(), graphs });
