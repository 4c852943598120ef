import { useQuery } from "@tanstack/react-query";
import type { ComponentProps } from "react";
import { useParams } from "wouter";
import type { Task, TaskInput } from "../../contracts/task.ts";
import { readApi } from "../api/call-api.ts";
import { count, dotted, labelOf } from "../ui/format.ts";
import { Json } from "../ui/json.tsx";
import { SheetButton } from "../ui/modal.tsx";
import { Notice } from "../ui/notice.tsx";
import { Pending } from "../ui/page-states.tsx";
import { activityOf, costOf, failureOf, taskName } from "./read-turn.ts";

/** Opens a task's exact input, tool calls and output. */
export function TaskButton({ task, ...button }: { task: Task } & Omit<ComponentProps<"button">, "content">) {
  const heading = `${labelOf(task.agent)}: ${taskName(task).toLowerCase()}`;
  return <SheetButton heading={heading} content={<TaskDetail task={task} />} {...button} />;
}

/** The record of a task in a long case leaves out the older memory that it was sent. */
function WholeInput({ task }: { task: Task }) {
  const path = ["cases", useParams().id ?? "", "tasks", task.id, "input"];
  const query = useQuery({ queryKey: ["input", ...path], queryFn: () => readApi<TaskInput>(path) });
  return query.data ? <Json value={query.data} /> : <Pending query={query} />;
}

function TaskDetail({ task }: { task: Task }) {
  const { input, toolCalls, output } = task;
  const failure = failureOf(task);
  return (
    <>
      <p className="hint">
        {output ? dotted(costOf(task), count(output.usage.calls, "model call")) : activityOf(task)}
      </p>
      {failure && (
        <Notice tone="bad" title={labelOf(failure.code)}>
          <p>{failure.message}</p>
        </Notice>
      )}
      <details open>
        <summary>Input</summary>
        {input.omitted ? <WholeInput task={task} /> : <Json value={input} />}
      </details>
      <details open>
        <summary>Tool calls ({toolCalls.length})</summary>
        {toolCalls.map(({ tool, by, args, evidence, error }, position) => (
          <div key={position} className="tool-call">
            <p className="row baseline">
              <code>{tool}</code>
              <span className="hint">
                {dotted(
                  by === "code" ? "Run before the model" : "Called by the model",
                  error ? `Failed: ${error}` : `Gave ${evidence.join(", ") || "nothing"}`,
                )}
              </span>
            </p>
            <Json value={args} />
          </div>
        ))}
      </details>
      <details open>
        <summary>{output ? "Output" : "Output so far"}</summary>
        <Json value={output ?? task.live} />
      </details>
    </>
  );
}
