import { EventEmitter, once } from "node:events";
import type { HostedAgent, TaskFeed } from "../../a2a-servers/hosting/hosted-agent.ts";
import { takeTask, taskIn } from "../../a2a-servers/task-agent.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { enforceRequestLimit, LIMITS } from "../../contracts/limits.ts";
import type { Models } from "../../model/model.ts";
import { modelOf } from "../../team-files/team.ts";
import { callsOf } from "../../tools/run-tool.ts";
import type { FoundAgent } from "./find-agent.ts";

/** The tasks that supervisors in other processes send to this server's specialists. Their cases keep the results. */
export class SupervisorTasks {
  #running = 0;
  readonly #changes = new EventEmitter();

  constructor(private readonly models: Models) {}

  /** The same agent, which also takes the task extension if it is a specialist of this process. */
  offer(agent: HostedAgent, { team, specialist }: FoundAgent, caller: string): HostedAgent {
    if (!specialist || specialist.remote) return agent;
    return {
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
            turnKey: `${caller}/${key}`,
            turnCalls: callsOf(toolResults),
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
