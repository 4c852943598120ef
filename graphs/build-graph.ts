import { type BaseCheckpointSaver, END, START, StateGraph } from "@langchain/langgraph";
import { statusAfter } from "../contracts/case.ts";
import { consultNode, type Specialist } from "../contracts/team.ts";
import type { Models } from "../model/model.ts";
import type { Team } from "../team-files/team.ts";
import { consult } from "./consult.ts";
import { decide } from "./decide.ts";
import { canReview } from "./plan-turn.ts";
import { authorsToRevise, reviewersIn, reviewersOf } from "./review-rules.ts";
import { route } from "./route.ts";
import { type Config, GraphInput, GraphState, type Setup, type State, type Update } from "./state.ts";
import { summarize } from "./summarize.ts";
import { tally } from "./tally.ts";
import { inTrace, openingTrace } from "./trace-turn.ts";

export interface GraphOptions {
  models: Models;
  /** Default: as the team says. */
  review?: boolean;
  /** `false` keeps a graph that runs inside another from using that one's checkpointer. */
  checkpointer?: BaseCheckpointSaver | false;
}

/**
 * START → route → consult_<name>_agent (in parallel) → summarize → [decide] → END
 *
 * With review, each opinion also goes to its reviewers' nodes, and `tally` sends those objected to back to revise.
 */
export function buildGraph(team: Team, { models, review = team.review, checkpointer }: GraphOptions) {
  const setup = { team, models, review };
  const members = team.specialists.filter(({ critic }) => !critic || review);
  const authors = nodesOf(members.filter(({ critic }) => !critic));
  const graph = new StateGraph<typeof GraphState, State, Update, string, typeof GraphInput>({
    state: GraphState,
    input: GraphInput,
  });

  graph.addNode(
    "route",
    openingTrace(team.name, (state, config) => route(setup, state, config)),
  );
  const consulted = members.filter(
    (member) => !member.critic || members.some((author) => reviewersOf(team, author).includes(member)),
  );
  for (const member of consulted)
    graph.addNode(
      consultNode(member.name),
      inTrace((state, config) => consult(setup, member, state, config)),
    );
  if (review) graph.addNode("tally", tally, { defer: true });
  graph.addNode(
    "summarize",
    inTrace((state, config) => summarize(setup, state, config)),
  );
  if (team.decision) graph.addNode("decide", decide);

  graph.addEdge(START, "route");
  graph.addConditionalEdges("route", ({ turn }) => orSummarize(turn.route?.agents ?? []), [...authors, "summarize"]);
  for (const member of consulted) {
    const node = consultNode(member.name);
    const reviewers = review ? nodesOf(reviewersOf(team, member)) : [];
    graph.addEdge(node, review ? "tally" : "summarize");
    if (reviewers.length) graph.addConditionalEdges(node, (state) => toReviewers(setup, member, state), reviewers);
  }
  if (review) {
    graph.addConditionalEdges("tally", ({ turn, round }) => orSummarize(authorsToRevise(turn, round - 1)), [
      ...authors,
      "summarize",
    ]);
  }
  if (team.decision) graph.addConditionalEdges("summarize", toDecision, ["decide", END]).addEdge("decide", END);
  else graph.addEdge("summarize", END);

  return graph.compile({
    name: review ? `${team.name}_review` : team.name,
    description: team.description,
    checkpointer,
  });
}

export type TeamGraph = ReturnType<typeof buildGraph>;

const nodesOf = (specialists: Specialist[]) => specialists.map(({ name }) => consultNode(name));

const orSummarize = (agents: string[]) => (agents.length ? agents.map(consultNode) : "summarize");

/** A new version travels the mesh, unless the rounds are used up. */
function toReviewers({ team, models }: Setup, author: Specialist, { turn, round }: State): string[] {
  const latest = turn.tasks.findLast(({ agent }) => agent === author.name);
  if (!latest?.output?.opinion || latest.round !== round - 1 || round > team.rounds || !canReview(team, author, models))
    return [];
  return nodesOf(reviewersIn(turn, author.name).filter((reviewer) => canReview(team, reviewer, models)));
}

/** An interrupt needs a checkpointer. Without one the decision is the caller's to take, as stored cases do. */
function toDecision({ turn }: State, config: Config) {
  return statusAfter(turn) === "awaiting_decision" && config.configurable?.__pregel_checkpointer ? "decide" : END;
}
