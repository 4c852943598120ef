import type { ToolTask } from "plenum-agents";

/** The words that a figure of the policy must stand in. A case's own policy may be in its request. */
export function policyText({ passages, facts, request, earlierRequests }: ToolTask): string {
  const requests = facts.ownPolicy ? [...earlierRequests, request] : [];
  return [...passages.map(({ text }) => text), ...requests].join("\n");
}
