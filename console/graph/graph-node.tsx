import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import { Check, Flag, Gavel, ListChecks, type LucideIcon, Pause, Play, Split, TextQuote, X } from "lucide-react";
import { Avatar } from "../ui/avatar.tsx";
import { labelOf } from "../ui/format.ts";
import type { Place } from "./lay-out.ts";
import type { NodeState } from "./read-activity.ts";

export type GraphNode = Node<{
  label: Place["label"];
  state: NodeState | undefined;
  /** Absent for the supervisor's own steps. */
  specialist: string | undefined;
  team: { specialists: { name: string }[] };
}>;

const STEPS: Record<string, LucideIcon> = {
  __start__: Play,
  route: Split,
  tally: ListChecks,
  summarize: TextQuote,
  decide: Gavel,
  __end__: Flag,
};

const SIGNS: Partial<Record<NodeState, LucideIcon>> = { done: Check, failed: X, stopped: Pause };

export function GraphNodeView({ id, data: { label, state, specialist, team } }: NodeProps<GraphNode>) {
  const Step = STEPS[id];
  const Sign = specialist && state && SIGNS[state];
  const quiet = !specialist && (state === "done" || state === "queued" || state === "skipped");
  return (
    <div className="graph-node" data-state={state} data-label={label}>
      {specialist ? <Avatar name={specialist} team={team} /> : <span className="step">{Step && <Step />}</span>}
      {/* React Flow draws an edge only between handles, though `pathBetween` decides where it runs. */}
      <Handle type="source" position={Position.Top} isConnectable={false} />
      <Handle type="target" position={Position.Top} isConnectable={false} />
      {Sign && <Sign className="sign" />}
      <span className="graph-label">
        <strong>{labelOf(specialist ?? id.replaceAll("__", ""))}</strong>
        {state && <span className={quiet ? "unseen" : undefined}>{state}</span>}
      </span>
    </div>
  );
}
