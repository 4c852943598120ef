import { type Message, TaskState } from "@a2a-js/sdk";
import type { HostedAgent, TaskFeed, TaskPage, TaskQuery } from "../../a2a-servers/hosting/hosted-agent.ts";
import { stateOf } from "../../a2a-servers/parts.ts";
import type { Cases, NewTurn, ThreadQuery } from "../../cases/cases.ts";
import { LOCAL } from "../../cases/store/access.ts";
import { digestFile } from "../../cases/store/digest.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { decideOnce, hasDecision } from "../decide-once.ts";
import { readMessage } from "./read-message.ts";
import { taskOf, updatesOf } from "./task-of-case.ts";
import { caseIdOf, type Span, STATES, spansOf, threadOf } from "./task-spans.ts";

type Opener = (isIt: (span: Span) => boolean) => TaskFeed;

const noTask = () =>
  new PlenumError("not_found", "This agent has no task with that id. List its tasks to see their ids.");

/** A team, or one of its specialists, as an A2A agent. Each A2A context is a case, so all state is in the database. */
export class CaseAgent implements HostedAgent {
  /** `specialist` is empty for the whole team. `caller` is the name under which a decision is recorded. */
  constructor(
    private readonly cases: Cases,
    private readonly team: string,
    private readonly specialist: string,
    private readonly caller: string,
  ) {}

  async send(message: Message): Promise<TaskFeed> {
    const { cases, team, specialist, caller } = this;
    const said = readMessage(message);
    const caseId = message.taskId ? caseIdOf(message.taskId) : await this.#caseToGoOn(message.contextId);
    if ("decision" in said) {
      if (!caseId) throw new PlenumError("bad_request", "Send a verdict with the taskId of the task that awaits it.");
      const decided = await decideOnce(cases, caseId, { ...said.decision, by: caller });
      return this.#openTurn(caseId, said.decision.turn ?? decided.case.turns.length - 1);
    }

    const idempotencyKey = await this.#keyOf(message, said);
    const earlier = caseId && (await cases.submitted(idempotencyKey));
    if (earlier) return this.#openTurn(earlier.id, earlier.turn);
    const alone = specialist ? { only: [specialist], review: false, decision: false as const } : {};
    const started = caseId
      ? await cases.followUp(caseId, { ...said, idempotencyKey })
      : await cases.create({
          team,
          ...said,
          ...alone,
          thread: threadOf(specialist, message.contextId),
          idempotencyKey,
        });
    return this.#openTurn(started.case.id, started.turn);
  }

  async hasTaken(message: Message): Promise<boolean> {
    const said = readMessage(message);
    const id = caseIdOf(message.taskId);
    const span = (await this.#spans({ id })).find(({ taskId }) => taskId === message.taskId);
    if (!span) return false;
    if ("decision" in said) {
      const { turns } = await this.cases.get(id);
      const isForTask = (said.decision.turn ?? span.last) === span.last;
      return isForTask && hasDecision(turns[span.last], { ...said.decision, by: this.caller });
    }
    const earlier = await this.cases.submitted(await this.#keyOf(message, said));
    return earlier?.id === id && span.first <= earlier.turn && earlier.turn <= span.last;
  }

  async open(id: string): Promise<TaskFeed> {
    return (await this.#load(caseIdOf(id)))(({ taskId }) => taskId === id);
  }

  async cancel(id: string): Promise<void> {
    await this.cases.cancel(caseIdOf(id));
  }

  async list(query: TaskQuery): Promise<TaskPage> {
    const { contextId, status, statusTimestampAfter, pageSize, pageToken } = query;
    const after = Buffer.from(pageToken, "base64url").toString();
    if (pageToken && !/^\d{4}-\S+ \S+$/.test(after)) {
      throw new PlenumError("bad_request", "pageToken must be the nextPageToken of an earlier page.");
    }
    const placeOf = ({ at, taskId }: Span) => `${at} ${taskId}`;
    const spans = (await (contextId ? this.#inContext(contextId) : this.#spans({})))
      .filter(
        (span) => status === TaskState.TASK_STATE_UNSPECIFIED || STATES[span.status] === stateOf({ state: status }),
      )
      .filter(({ at }) => !statusTimestampAfter || Date.parse(at) >= Date.parse(statusTimestampAfter))
      .toSorted((a, b) => (placeOf(a) < placeOf(b) ? 1 : -1));
    const left = spans.filter((span) => !after || placeOf(span) < after);
    const page = left.slice(0, pageSize);
    const last = left.length > pageSize && page.at(-1);
    const tasks = [];
    const loaded = new Map<string, Opener>();
    for (const { caseId, taskId } of page) {
      const open = loaded.get(caseId) ?? (await this.#load(caseId));
      loaded.set(caseId, open);
      tasks.push(open((span) => span.taskId === taskId).task);
    }
    return {
      tasks,
      nextPageToken: last ? Buffer.from(placeOf(last)).toString("base64url") : "",
      totalSize: spans.length,
    };
  }

  /** Some callers give every message the same id, so a message is a repeat only if its content is the same too. */
  async #keyOf({ contextId, messageId }: Message, { request, files = [], ...options }: NewTurn): Promise<string> {
    const digests = await Promise.all(files.map(async ({ name, bytes }) => [name, await digestFile(bytes)]));
    const content = [request, ...digests, ...Object.entries(options)];
    return JSON.stringify(["a2a", this.caller, this.team, this.specialist, contextId, messageId, content]);
  }

  async #spans(query: Omit<ThreadQuery, "team">): Promise<Span[]> {
    const found = await this.cases.threads({ ...query, team: this.team });
    return found.flatMap((each) => spansOf(each, this.specialist));
  }

  /** Two callers may choose the same name for a context, so a caller continues only a case that they opened. */
  async #caseToGoOn(contextId: string): Promise<string | undefined> {
    return (await this.#inContext(contextId, this.caller !== LOCAL))[0]?.caseId;
  }

  /**
   * The tasks of a context, with those of the newest case first. A context's id is either a name that the caller chose
   * or the id of a case.
   */
  async #inContext(contextId: string, opened = false): Promise<Span[]> {
    if (!contextId) return [];
    const named = await this.#spans({ thread: threadOf(this.specialist, contextId), opened });
    return named.length ? named : (await this.#spans({ id: contextId })).filter((span) => span.contextId === contextId);
  }

  async #openTurn(caseId: string, turn: number): Promise<TaskFeed> {
    return (await this.#load(caseId))(({ first, last }) => first <= turn && turn <= last);
  }

  /** Reads a case once, and gives a function that opens any of its tasks. */
  async #load(id: string): Promise<Opener> {
    const snapshot = await this.cases.snapshot(id).catch((error) => {
      throw error instanceof PlenumError && error.code === "not_found" ? noTask() : error;
    });
    const { turns, status, updatedAt } = snapshot.case;
    const [thread] = await this.cases.threads({ team: this.team, id });
    if (!thread) throw noTask();
    // The case may have changed since the snapshot. Updates start from the snapshot, so the task must match it.
    const stood = thread.turns[turns.length - 1];
    const latest = stood?.status === status ? stood : { status, at: updatedAt };
    const spans = spansOf({ ...thread, turns: [...thread.turns.slice(0, turns.length - 1), latest] }, this.specialist);
    return (isIt) => {
      const span = spans.find(isIt);
      const turn = span && turns[span.last];
      if (!span || !turn) throw noTask();
      return {
        task: taskOf(span, turns.slice(span.first, span.last + 1), turn),
        updates: (signal) => updatesOf(span, turn, this.cases.events(id, { after: snapshot.after, signal })),
      };
    };
  }
}
