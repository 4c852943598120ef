import type { Turn } from "../../contracts/case.ts";
import type { Failure } from "../../contracts/errors.ts";
import { consultNode } from "../../contracts/team-names.ts";
import { taskFailure } from "../case/read-turn.ts";

export type NodeState = "queued" | "working" | "done" | "failed" | "stopped" | "waiting" | "skipped";
type EdgeState = "firing" | "agree" | "object";

/**
 * The states of nodes by their id, and of edges by `edgeId`. An edge between specialists runs from the author to the
 * reviewer.
 */
export interface Activity {
  nodes: Record<string, NodeState>;
  edges: Record<string, EdgeState>;
}

export const edgeId = (source: string, target: string) => `${source} ${target}`;

function endedWith(failure: Failure | null | undefined): NodeState {
  if (!failure) return "done";
  return failure.code === "canceled" ? "stopped" : "failed";
}

function specialistState(turn: Turn, name: string, critic: boolean): NodeState {
  const tasks = turn.tasks.filter(({ agent }) => agent === name);
  const live = tasks.at(-1)?.live;
  if (live) return live.queued ? "queued" : "working";
  if (tasks.length > 0) return endedWith(tasks.map(taskFailure).find(Boolean));
  const wanted = critic ? turn.options.review : (turn.route?.agents.includes(name) ?? true);
  return wanted && !turn.finishedAt ? "queued" : "skipped";
}

/** `awaiting` is whether a person can decide on this turn now. */
export function readActivity(turn: Turn, awaiting: boolean): Activity {
  const { route, summarizing, finishedAt, error, decision } = turn;
  const notReached = finishedAt ? "skipped" : "queued";
  const delivered = finishedAt !== null && !error;
  // With `summary: leads`, code composes the answer and no summary call is recorded.
  const composed = delivered ? "done" : notReached;
  const nodes: Activity["nodes"] = {
    __start__: "done",
    route: route ? "done" : finishedAt ? endedWith(error) : "working",
    tally: summarizing || (delivered && turn.tasks.length > 0) ? "done" : notReached,
    summarize: summarizing?.finished ? endedWith(summarizing.error) : summarizing ? "working" : composed,
    decide: decision ? "done" : awaiting ? "waiting" : notReached,
    __end__: awaiting ? "queued" : delivered ? "done" : notReached,
  };
  for (const { name, critic } of turn.team.specialists) nodes[consultNode(name)] = specialistState(turn, name, critic);

  const edges: Activity["edges"] = {};
  for (const { agent, input, output } of turn.tasks) {
    const reviewer = consultNode(agent);
    if (input.kind === "critique") {
      for (const { agent: author } of output ? [] : input.opinions)
        edges[edgeId(consultNode(author), reviewer)] = "firing";
      for (const { to, verdict } of output?.critiques ?? []) edges[edgeId(consultNode(to), reviewer)] = verdict;
    } else if (!output) {
      edges[edgeId(input.kind === "draft" ? "route" : "tally", reviewer)] = "firing";
    }
  }
  return { nodes, edges };
}
