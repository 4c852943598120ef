import type { Notice } from "../contracts/opinion.ts";
import type { TaskInput, ToolCall } from "../contracts/task.ts";
import { addUsage, NO_USAGE, type Usage } from "../contracts/usage.ts";
import type { Assignment, Report } from "./assignment.ts";
import { EvidenceList } from "./evidence-list.ts";

/** What builds up while a specialist works on one task. It outlives a failure, so that a failed task still tells what it did. */
export class Workspace {
  readonly evidence: EvidenceList;
  readonly toolCalls: ToolCall[] = [];
  readonly attention: Notice[] = [];
  usage: Usage = NO_USAGE;

  constructor(
    readonly assignment: Assignment,
    readonly input: TaskInput,
    readonly report: Report,
  ) {
    this.evidence = new EvidenceList(input.nextEvidence, input.kind === "draft" ? [] : input.own?.evidence);
  }

  /** The fields that every model call of this task shares. */
  get call() {
    const { specialist, signal } = this.assignment;
    const onUsage = (usage: Usage) => {
      this.usage = addUsage(this.usage, usage);
    };
    const onQueued = (queued: boolean) => this.report({ type: "task.queued", queued });
    return { caller: specialist.name, signal, onUsage, onQueued };
  }

  /** Tells the reader something about this specialist's work. `text` follows its name. */
  note(kind: string, text: string): void {
    this.attention.push({ kind, text: `${this.assignment.specialist.name} ${text}` });
  }
}
