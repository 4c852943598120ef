import { studioGraph } from "plenum-agents/studio";

export { studioGuard } from "plenum-agents/studio";

export const travel = studioGraph("travel", { review: false });
export const travel_review = studioGraph("travel", { review: true });
export const claims = studioGraph("claims", { review: false });
export const claims_review = studioGraph("claims", { review: true });
export const emoji = studioGraph("emoji", { review: false });
export const emoji_review = studioGraph("emoji", { review: true });
