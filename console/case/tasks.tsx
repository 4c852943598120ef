import { useQuery } from "@tanstack/react-query";
import { type ComponentProps, useState } from "react";
import { useParams } from "wouter";
import type { Turn } from "../../contracts/case.ts";
import type { Task, TaskInput } from "../../contracts/task.ts";
import { readApi } from "../api/call-api.ts";
import { t } from "../i18n/translate.ts";
import { Avatar } from "../ui/avatar.tsx";
import { causeOf } from "../ui/explain.ts";
import { dotted } from "../ui/format.ts";
import { Json } from "../ui/json.tsx";
import { SheetButton } from "../ui/modal.tsx";
import { Notice } from "../ui/notice.tsx";
import { Pending } from "../ui/page.tsx";
import { useWords } from "../ui/words.ts";
import { activityOf, costOf, taskFailure, taskName } from "./read-turn.ts";

/** Opens a task's exact input, tool calls and output. */
export function TaskButton({ task, ...button }: { task: Task } & Omit<ComponentProps<"button">, "content">) {
  const words = useWords();
  const heading = `${words.role(task.agent)}: ${taskName(task).toLowerCase()}`;
  return <SheetButton heading={heading} content={<TaskDetail task={task} />} {...button} />;
}

/**
 * Fetches a task's whole input. The record of a task in a long case leaves out the older memory that was sent with it.
 */
function WholeInput({ task }: { task: Task }) {
  const path = ["cases", useParams().id ?? "", "tasks", task.id, "input"];
  const query = useQuery({ queryKey: ["input", ...path], queryFn: () => readApi<TaskInput>(path) });
  return query.data ? <Json value={query.data} /> : <Pending query={query} />;
}

function TaskDetail({ task }: { task: Task }) {
  const { input, toolCalls, output } = task;
  const failure = taskFailure(task);
  return (
    <>
      <p className="hint">
        {output
          ? dotted(costOf(task), t("{{count, number}} model calls", { count: output.usage.calls }))
          : activityOf(task)}
      </p>
      {failure && (
        <Notice tone="bad" title={causeOf(failure.code) ?? t("Failed")}>
          <p>{failure.message}</p>
        </Notice>
      )}
      <details open>
        <summary>{t("Input")}</summary>
        {input.omitted ? <WholeInput task={task} /> : <Json value={input} />}
      </details>
      <details open>
        <summary>{t("Tool calls ({{calls}})", { calls: toolCalls.length })}</summary>
        {toolCalls.map(({ tool, by, args, evidence, error }, position) => (
          <div key={position} className="tool-call">
            <p className="row baseline">
              <code>{tool}</code>
              <span className="hint">
                {dotted(
                  by === "code" ? t("Run before the model") : t("Called by the model"),
                  error
                    ? t("Failed: {{error}}", { error })
                    : evidence.length > 0
                      ? t("Gave {{ids}}", { ids: evidence.join(", ") })
                      : t("Gave nothing"),
                )}
              </span>
            </p>
            <Json value={args} />
          </div>
        ))}
      </details>
      <details open>
        <summary>{output ? t("Output") : t("Output so far")}</summary>
        <Json value={output ?? task.live} />
      </details>
    </>
  );
}

export function TaskList({ turn }: { turn: Turn }) {
  const words = useWords();
  const [open, setOpen] = useState(false);
  if (turn.tasks.length === 0) return null;
  return (
    <details className="tasks screen-only" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {t("All tasks")}{" "}
        <span className="hint">
          {dotted(
            t("{{count, number}} tasks", { count: turn.tasks.length }),
            t("{{count, number}} model calls", { count: turn.usage.calls }),
          )}
        </span>
      </summary>
      {open && (
        <div className="card list">
          {turn.tasks.map((task) => {
            const failure = taskFailure(task);
            return (
              <TaskButton key={task.id} task={task}>
                <Avatar name={task.agent} team={turn.team} />
                <strong>{words.role(task.agent)}</strong>
                {taskName(task)}
                {failure && (
                  <span className="badge" data-tone="bad">
                    {causeOf(failure.code) ?? t("Failed")}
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
