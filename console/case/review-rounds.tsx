import { Check, Ellipsis, TriangleAlert, X } from "lucide-react";
import { memo } from "react";
import type { Turn } from "../../contracts/case.ts";
import type { Task } from "../../contracts/task.ts";
import { Avatar } from "../ui/avatar.tsx";
import { count, labelOf } from "../ui/format.ts";
import { SheetButton } from "../ui/modal.tsx";
import { CritiqueView } from "./critique-view.tsx";
import { authorsOf } from "./read-turn.ts";
import { TaskButton } from "./task-button.tsx";

/** Past this many authors, a cell shows its sign without its word. */
const MOST_WORDED_COLUMNS = 4;

const progressOf = ({ tasks }: Turn) => tasks.map(({ id, finishedAt }) => id + finishedAt).join();

export const ReviewRounds = memo(
  function ReviewRounds({ turn }: { turn: Turn }) {
    const critiques = turn.tasks.filter(({ kind }) => kind === "critique");
    if (critiques.length === 0) return null;
    return (
      <section className="stack">
        <div className="row baseline">
          <h2>Peer review</h2>
          <span className="hint">Each row is a reviewer, and each column an opinion.</span>
        </div>
        <div className="rounds" data-dense={authorsOf(turn).length > MOST_WORDED_COLUMNS}>
          {[...new Set(critiques.map(({ round }) => round))].map((round) => (
            <Matrix key={round} turn={turn} round={round} tasks={critiques.filter((task) => task.round === round)} />
          ))}
        </div>
      </section>
    );
  },
  // Streaming text changes nothing here.
  (a, b) => progressOf(a.turn) === progressOf(b.turn),
);

function Matrix({ turn, round, tasks }: { turn: Turn; round: number; tasks: Task[] }) {
  const authors = authorsOf(turn);
  const rows = turn.team.specialists.flatMap(({ name }) => tasks.filter(({ agent }) => agent === name));
  const objections = tasks
    .flatMap(({ output }) => output?.critiques ?? [])
    .filter(({ verdict }) => verdict === "object");
  return (
    <div className="card matrix">
      <table>
        <caption>
          Round {round}
          {tasks.every(({ output }) => output) && (
            <span className="hint">
              {objections.length > 0 ? count(objections.length, "objection") : "No objections"}
            </span>
          )}
        </caption>
        <thead>
          <tr>
            <td />
            {authors.map((author) => (
              <th key={author} scope="col">
                <span>{labelOf(author)}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((task) => (
            <tr key={task.id}>
              <th scope="row">
                <TaskButton task={task} title="Show this task">
                  <Avatar name={task.agent} team={turn.team} />
                  {labelOf(task.agent)}
                </TaskButton>
              </th>
              {authors.map((author) => (
                <td key={author} style={{ width: `${100 / authors.length}%` }}>
                  <Verdict turn={turn} task={task} author={author} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Verdict({ turn, task, author }: { turn: Turn; task: Task; author: string }) {
  const critique = task.output?.critiques.find(({ to }) => to === author);
  if (critique) {
    const agrees = critique.verdict === "agree";
    return (
      <SheetButton
        className="verdict"
        data-tone={agrees ? "good" : "bad"}
        aria-label={`${labelOf(task.agent)} ${agrees ? "agrees with" : "objects to"} ${labelOf(author)}`}
        heading={`Review, round ${task.round}`}
        content={<CritiqueView turn={turn} critique={critique} />}
      >
        {agrees ? <Check /> : <X />}
        <span>{agrees ? "Agrees" : "Objects"}</span>
      </SheetButton>
    );
  }
  if (task.input.kind !== "critique" || !task.input.opinions.some(({ agent }) => agent === author)) {
    return <span className="verdict none" role="img" aria-label="Not asked" />;
  }
  const label = task.output ? "No verdict" : "Reading";
  return (
    <TaskButton task={task} className="verdict" data-tone={task.output ? "warn" : "info"} aria-label={label}>
      {task.output ? <TriangleAlert /> : <Ellipsis />}
      <span>{label}</span>
    </TaskButton>
  );
}
