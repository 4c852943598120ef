export { facts } from "./tools/facts.ts";
export { findCause } from "./tools/find-cause.ts";
export { lookupDeadlines } from "./tools/lookup-deadlines.ts";
export { Payment, payout } from "./tools/payout.ts";
