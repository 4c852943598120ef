import { EventEmitter, once } from "node:events";
import type { HostedAgent, TaskFeed } from "../../a2a-servers/hosting/hosted-agent.ts";
import { takeTask, taskIn } from "../../a2a-servers/task-agent.ts";
import type { TaskContext } from "../../agents/task-context.ts";
import { LOCAL } from "../../cases/store/access.ts";
import type { Document } from "../../contracts/document.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { valuesOf } from "../../contracts/fact-values.ts";
import { enforceRequestLimit, LIMITS } from "../../contracts/limits.ts";
import type { Specialist } from "../../contracts/team.ts";
import { planTurn } from "../../graphs/plan-turn.ts";
import { recallRequest } from "../../graphs/recall.ts";
import { readRequest } from "../../graphs/route/read-request.ts";
import type { Models } from "../../model/model.ts";
import { modelOf, type Team } from "../../team-files/team.ts";
import { callsOf } from "../../tools/run-tool.ts";
import type { FoundAgent } from "./find-agent.ts";

/** Runs the tasks that supervisors in other processes send to this server's specialists. Nothing is stored here. */
export class SupervisorTasks {
  #running = 0;
  readonly #changes = new EventEmitter();

  constructor(private readonly models: Models) {}

  /** Wraps a specialist's agent so that it also takes a supervisor's tasks. Other agents come back unchanged. */
  offer(agent: HostedAgent, { team, specialist }: FoundAgent, caller: string): HostedAgent {
    if (!specialist || specialist.remote) return agent;
    return {
      hasTaken: agent.hasTaken?.bind(agent),
      open: (id) => agent.open(id),
      cancel: (id) => agent.cancel(id),
      list: (query) => agent.list(query),
      send: async (message, streaming) => {
        if (!taskIn(message)) return agent.send(message, streaming);
        if (this.#running >= LIMITS.MAX_RUNNING_CASES) {
          throw new PlenumError("busy", `This server is running ${this.#running} tasks. Try again shortly.`);
        }
        const feed = takeTask(message, streaming, ({ plenumTask, setting }) => {
          enforceRequestLimit(plenumTask.request);
          const { stances = team.stances, attachments = [], key = message.messageId, toolResults = [] } = setting ?? {};
          const model = modelOf(team, specialist, this.models);
          return {
            // This team's questions lead to its own stances, which may not be the supervisor's.
            team: String(stances) === String(team.stances) ? team : { ...team, stances, questions: [] },
            specialist,
            model,
            attachments,
            caseContext: undefined,
            caller: caller === LOCAL ? null : caller,
            cannotPropose: true,
            turnKey: `${caller}/${key}`,
            turnCalls: callsOf(toolResults),
            ...(setting?.team !== team.name && { readFacts: factReader(team, specialist, this.models, attachments) }),
          };
        });
        return { ...feed, updates: (signal) => this.#count(feed, signal) };
      },
    };
  }

  async drain(): Promise<void> {
    while (this.#running > 0) await once(this.#changes, "ended");
  }

  async *#count(feed: TaskFeed, signal: AbortSignal) {
    this.#running++;
    try {
      yield* feed.updates(signal);
    } finally {
      this.#running--;
      this.#changes.emit("ended");
    }
  }
}

/** Reads the request as this team's own supervisor would, for the facts and search terms that its specialist needs. */
function factReader(
  team: Team,
  specialist: Specialist,
  models: Models,
  attachments: Document[],
): TaskContext["readFacts"] {
  return async (input, call) => {
    const { request, date, earlierRequests } = input;
    const planned = planTurn({ team, models, request, attachments });
    const plan = { ...planned, date, options: { ...planned.options, only: [specialist.name] } };
    const earlier = earlierRequests.map(recallRequest);
    const model = models() ?? modelOf(team, specialist, models);
    const { understanding } = await readRequest({ team, plan, earlier, attachments, model, call });
    if (!understanding) return input;
    const { facts, unreadFacts, searchTerms = input.searchTerms } = understanding;
    return { ...input, ...(team.facts && { facts: valuesOf(facts), unreadFacts }), searchTerms };
  };
}
