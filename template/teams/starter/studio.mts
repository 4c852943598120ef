// langgraph.json points to the exports of this file.
import { studioGraph } from "plenum-agents/studio";

export { studioGuard } from "plenum-agents/studio";

export const graph = studioGraph("starter", { review: false });
export const reviewGraph = studioGraph("starter", { review: true });
