export { lookupDeadlines } from "./tools/lookup-deadlines.ts";
export { payout } from "./tools/payout.ts";
