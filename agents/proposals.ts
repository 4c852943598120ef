// A call of a tool that writes is only proposed, until a person approves it. This file tracks such proposals, and
// describes them to the model.
import { isSameCall } from "../contracts/apply-event.ts";
import type { Opinion, Proposal } from "../contracts/opinion.ts";
import type { EarlierAction, TaskInput, ToolCall } from "../contracts/task.ts";
import { section } from "./prompt-parts.ts";

/**
 * The finding that stands in for a proposed call's result. It omits the arguments, or a figure that the model made up
 * would count as evidence.
 */
export const proposalFinding = (tool: string, number: number) => ({
  source: `proposal ${number}`,
  text: `This call of ${tool} has not run, and nothing has been done yet. It is only proposed, and waits for a person to approve it.`,
  proposal: true,
});

/**
 * Lists what one version of an opinion proposes. A revision keeps the proposals of the version before it, but its new
 * calls of a tool replace the earlier calls of that tool. A corrected call therefore waits for approval only once.
 */
export function proposalsOf(
  { own, earlierActions = [] }: TaskInput,
  calls: ToolCall[],
  stance: string | null,
): Pick<Opinion, "proposals"> {
  const made = new Map<string, Proposal>();
  for (const { action: id, tool, args } of calls) {
    const repeats = earlierActions.some((earlier) => earlier.attempts && isSameCall(earlier, { tool, args }));
    if (id) made.set(id, { id, tool, args, stance, ...(repeats && { repeats }) });
  }
  const kept = own?.proposals?.filter((old) => ![...made.values()].some(({ tool }) => tool === old.tool)) ?? [];
  const proposals = [...kept, ...made.values()];
  return proposals.length ? { proposals } : {};
}

const showCall = ({ tool, args }: Pick<Proposal, "tool" | "args">) => `${tool} ${JSON.stringify(args)}`;
const linesOf = ({ proposals = [] }: Opinion) => proposals.map((proposal) => `- ${showCall(proposal)}`);

/** Describes an opinion's proposals to a reviewer. */
export const showProposals = (opinion: Opinion) =>
  section("It proposes these calls, which have not run and wait for a person's approval", linesOf(opinion));

/** Describes an opinion's proposals to their author, who is about to revise it. */
export const showOwnProposals = (own: Opinion) =>
  section(
    "You proposed these calls, which have not run. New calls of a tool replace all your earlier ones",
    linesOf(own),
  );

const OUTCOMES = {
  proposed: "Proposed, and not run",
  done: "Approved and done",
  failed: "Approved, but it failed",
  rejected: "Rejected, and not run",
};

export const showEarlierAction = (action: EarlierAction) =>
  `${action.running ? "Approved, and now running" : OUTCOMES[action.status]}: ${showCall(action)}`;
