import { type BaseCheckpointSaver, END, START, StateGraph } from "@langchain/langgraph";
import { specialistGraph } from "../agents/specialist-graph.ts";
import { statusAfter } from "../contracts/case.ts";
import { isWaiting } from "../contracts/is-waiting.ts";
import { consultNode, type Specialist } from "../contracts/team.ts";
import type { Models } from "../model/model.ts";
import type { Team } from "../team-files/team.ts";
import { approve } from "./approve.ts";
import { consult } from "./consult.ts";
import { decide } from "./decide.ts";
import { canReview } from "./plan-turn.ts";
import { reviewersDue, reviewersOf } from "./review-rules.ts";
import { route } from "./route.ts";
import { type Config, GraphContext, GraphInput, GraphState, type Setup, type State, type Update } from "./state.ts";
import { summarize } from "./summarize.ts";
import { tally } from "./tally.ts";
import { inTrace, openingTrace } from "./trace-turn.ts";

export interface GraphOptions {
  models: Models;
  /** The default is the team's own setting. */
  review?: boolean;
  /** `false` keeps a graph that runs inside another from using that one's checkpointer. */
  checkpointer?: BaseCheckpointSaver | false;
}

/**
 * START → route → consult_<name>_agent (in parallel) → summarize → [decide] → [approve] → END
 *
 * Each consult node holds the specialist's own graph. With review, each opinion also goes to its reviewers' nodes, and
 * `tally` sends an author who drew an objection back to revise.
 */
export function buildGraph(team: Team, { models, review = team.review, checkpointer }: GraphOptions) {
  const setup = { team, models, review };
  const members = team.specialists.filter(({ critic }) => !critic || review);
  const authors = nodesOf(members.filter(({ critic }) => !critic));
  const graph = new StateGraph<typeof GraphState, State, Update, string, typeof GraphInput>({
    state: GraphState,
    input: GraphInput,
    context: GraphContext as never,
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
      // The node reaches that graph over A2A, so LangGraph cannot find it by itself.
      { subgraphs: [specialistGraph] },
    );
  if (review) graph.addNode("tally", tally, { defer: true });
  graph.addNode(
    "summarize",
    inTrace((state, config) => summarize(setup, state, config)),
  );
  if (team.decision) graph.addNode("decide", decide);
  const writes = mayWrite(team);
  if (writes) graph.addNode("approve", (state, config) => approve(setup, state, config));

  graph.addEdge(START, "route");
  graph.addConditionalEdges("route", toWriters, [...authors, "summarize"]);
  for (const member of consulted) {
    const node = consultNode(member.name);
    const reviewers = review ? nodesOf(reviewersOf(team, member)) : [];
    graph.addEdge(node, review ? "tally" : "summarize");
    if (reviewers.length) graph.addConditionalEdges(node, (state) => toReviewers(setup, member, state), reviewers);
  }
  if (review) graph.addConditionalEdges("tally", toWriters, [...authors, "summarize"]);
  const waits = [...(team.decision ? ["decide"] : []), ...(writes ? ["approve"] : [])];
  if (waits.length) graph.addConditionalEdges("summarize", toPerson, [...waits, END]);
  if (team.decision && writes) graph.addConditionalEdges("decide", toApproval, ["approve", END]);
  graph.addEdge(waits.at(-1) ?? "summarize", END);

  return graph.compile({
    name: review ? `${team.name}_review` : team.name,
    description: team.description,
    checkpointer,
  });
}

export type TeamGraph = ReturnType<typeof buildGraph>;

const nodesOf = (specialists: Specialist[]) => specialists.map(({ name }) => consultNode(name));

function toWriters({ turn, phases }: State) {
  const writers = turn.route?.agents.filter((name) => phases[name] === "write") ?? [];
  return writers.length ? writers.map(consultNode) : "summarize";
}

/** An author who has just written sends the opinion to its reviewers, unless the rounds are used up. */
function toReviewers({ team, models }: Setup, author: Specialist, { turn, round, phases }: State): string[] {
  if (phases[author.name] !== "send" || !canReview(team, author, models)) return [];
  return nodesOf(reviewersDue(turn, author.name, round).filter((reviewer) => canReview(team, reviewer, models)));
}

/**
 * An interrupt needs a checkpointer. Without one the graph ends, and its caller asks the person, as stored cases do.
 */
const canWait = (config: Config) => Boolean(config.configurable?.__pregel_checkpointer);

function toPerson(state: State, config: Config) {
  return statusAfter(state.turn) === "awaiting_decision" && canWait(config) ? "decide" : toApproval(state, config);
}

const toApproval = ({ turn }: State, config: Config) =>
  turn.actions?.some(isWaiting) && canWait(config) ? "approve" : END;

/** An MCP server tells which of its tools write only once it is running, so any server counts. */
const mayWrite = ({ resources: { tools, mcpServers } }: Team) =>
  mcpServers.size > 0 || [...tools.values()].some(({ writes }) => writes);
