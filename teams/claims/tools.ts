export { facts } from "./tools/facts.ts";
export { findClause } from "./tools/find-clause.ts";
export { lookupDeadlines } from "./tools/lookup-deadlines.ts";
export { Payment, payout } from "./tools/payout.ts";
