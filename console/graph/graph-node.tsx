import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import { Check, Flag, Gavel, ListChecks, type LucideIcon, Pause, Play, Split, TextQuote, X } from "lucide-react";
import { t } from "../i18n/translate.ts";
import { Avatar } from "../ui/avatar.tsx";
import { useWords } from "../ui/words.ts";
import type { Place } from "./lay-out.ts";
import type { NodeState } from "./read-activity.ts";

export type GraphNode = Node<{
  label: Place["label"];
  state: NodeState | undefined;
  /** Absent for the supervisor's own steps. */
  specialist: string | undefined;
  team: { specialists: { name: string }[] };
}>;

const steps = (): Record<string, [LucideIcon, string]> => ({
  __start__: [Play, t("Start")],
  route: [Split, t("Route")],
  tally: [ListChecks, t("Tally")],
  summarize: [TextQuote, t("Summarize")],
  decide: [Gavel, t("Decide")],
  __end__: [Flag, t("End")],
});

const states = (): Record<NodeState, string> => ({
  queued: t("queued"),
  working: t("working"),
  done: t("done"),
  failed: t("failed"),
  stopped: t("stopped"),
  waiting: t("waiting"),
  skipped: t("skipped"),
});

const SIGNS: Partial<Record<NodeState, LucideIcon>> = { done: Check, failed: X, stopped: Pause };

export function GraphNodeView({ id, data: { label, state, specialist, team } }: NodeProps<GraphNode>) {
  const [Step, step = id] = steps()[id] ?? [];
  const words = useWords();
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
        <strong>{specialist ? words.role(specialist) : step}</strong>
        {state && <span className={quiet ? "unseen" : undefined}>{states()[state]}</span>}
      </span>
    </div>
  );
}
