import { useState } from "react";
import type { Turn } from "../../contracts/case.ts";
import { Avatar } from "../ui/avatar.tsx";
import { count, dotted, labelOf } from "../ui/format.ts";
import { costOf, failureOf, nameOf } from "./read-turn.ts";
import { TaskButton } from "./task-button.tsx";

export function TaskList({ turn }: { turn: Turn }) {
  const [open, setOpen] = useState(false);
  if (turn.tasks.length === 0) return null;
  return (
    <details className="tasks screen-only" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        All tasks{" "}
        <span className="hint">{dotted(count(turn.tasks.length, "task"), count(turn.usage.calls, "model call"))}</span>
      </summary>
      {open && (
        <div className="card list">
          {turn.tasks.map((task) => (
            <TaskButton key={task.id} task={task}>
              <Avatar name={task.agent} team={turn.team} />
              <strong>{labelOf(task.agent)}</strong>
              {nameOf(task)}
              {failureOf(task) && (
                <span className="badge" data-tone="bad">
                  {labelOf(failureOf(task)?.code ?? "")}
                </span>
              )}
              <span className="hint push">{task.output ? costOf(task) : "Working…"}</span>
            </TaskButton>
          ))}
        </div>
      )}
    </details>
  );
}
