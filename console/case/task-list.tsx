import { useState } from "react";
import type { Turn } from "../../contracts/case.ts";
import { Avatar } from "../ui/avatar.tsx";
import { count, dotted, labelOf } from "../ui/format.ts";
import { activityOf, costOf, failureOf, taskName } from "./read-turn.ts";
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
          {turn.tasks.map((task) => {
            const failure = failureOf(task);
            return (
              <TaskButton key={task.id} task={task}>
                <Avatar name={task.agent} team={turn.team} />
                <strong>{labelOf(task.agent)}</strong>
                {taskName(task)}
                {failure && (
                  <span className="badge" data-tone="bad">
                    {labelOf(failure.code)}
                  </span>
                )}
                <span className="hint push">{task.output ? costOf(task) : activityOf(task)}</span>
              </TaskButton>
            );
          })}
        </div>
      )}
    </details>
  );
}
