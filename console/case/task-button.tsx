import type { ComponentProps } from "react";
import type { Task } from "../../contracts/task.ts";
import { count, dotted, labelOf } from "../ui/format.ts";
import { SheetButton } from "../ui/modal.tsx";
import { Notice } from "../ui/notice.tsx";
import { costOf, failureOf, nameOf } from "./read-turn.ts";

/** Opens a task's exact input, tool calls and output. */
export function TaskButton({ task, ...button }: { task: Task } & Omit<ComponentProps<"button">, "content">) {
  const heading = `${labelOf(task.agent)}: ${nameOf(task).toLowerCase()}`;
  return <SheetButton heading={heading} content={<TaskDetail task={task} />} {...button} />;
}

const Json = ({ value }: { value: unknown }) => <pre>{JSON.stringify(value, null, 2)}</pre>;

function TaskDetail({ task }: { task: Task }) {
  const { input, toolCalls, output } = task;
  const failure = failureOf(task);
  return (
    <>
      <p className="hint">{output ? dotted(costOf(task), count(output.usage.calls, "model call")) : "Still working"}</p>
      {failure && (
        <Notice tone="bad" title={labelOf(failure.code)}>
          <p>{failure.message}</p>
        </Notice>
      )}
      <details open>
        <summary>Input</summary>
        <Json value={input} />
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
