import { type Artifact, type Message, type Part, Role, type StreamResponse, type TaskStatus } from "@a2a-js/sdk";
import { enforceLimit } from "../../contracts/limits.ts";
import { dataOf, isAtRest, type State, stateOf, textsOf } from "../parts.ts";

export interface TaskListener {
  /** The pieces since the last `onReset` add up to the answer. */
  onText(text: string): void;
  onReset(): void;
  /** A data part of a progress message. */
  onProgress?(data: unknown): void;
}

export interface TaskResult {
  state: State;
  /** The text of its last status message. */
  note: string;
  /** The data parts of its answer. */
  data: unknown[];
}

const ASIDE_NAME = /^(thoughts?|thinking|reasoning|progress|status|logs?|trace)$/i;
/** Google's ADK marks reasoning with `adk_thought`, and tool traffic with `adk_type`. */
const ASIDE_KEY = /(^|_)(thought|thinking|reasoning)$|^adk_type$/i;

const isAside = ({ metadata = {} }: Part | Artifact | Message) =>
  Object.entries(metadata).some(([key, value]) => ASIDE_KEY.test(key) && value);
const answerParts = (whole: Artifact | Message) => (isAside(whole) ? [] : whole.parts.filter((part) => !isAside(part)));

/** Puts a task's events together. The answer is its artifacts or, where they hold no text, its last message. */
export class TaskReader {
  taskId = "";
  state: State = "UNSPECIFIED";
  #note = "";
  #lastMessage: Part[] = [];
  #shown = "";
  #latestId = "";
  readonly #artifacts = new Map<string, { text: string; data: unknown[]; aside: boolean }>();

  constructor(private readonly listener: TaskListener) {}

  get hasArtifacts(): boolean {
    return this.#artifacts.size > 0;
  }

  take({ payload }: StreamResponse): void {
    if (payload?.$case === "artifactUpdate") {
      this.taskId ||= payload.value.taskId;
      if (payload.value.artifact) this.#takeArtifact(payload.value.artifact, payload.value.append);
    } else if (payload?.$case === "statusUpdate") {
      this.taskId ||= payload.value.taskId;
      this.#takeStatus(payload.value.status);
    } else if (payload?.$case === "task") {
      this.taskId = payload.value.id;
      for (const artifact of payload.value.artifacts) if (artifact.parts.length) this.#takeArtifact(artifact, false);
      for (const message of payload.value.history) this.#takeMessage(message);
      this.#takeStatus(payload.value.status);
    } else if (payload?.$case === "message") {
      this.#takeMessage({ ...payload.value, role: payload.value.role || Role.ROLE_AGENT });
      if (!this.taskId) this.state = "COMPLETED";
    }
  }

  finish(): TaskResult {
    const data = [...this.#artifacts.values()].flatMap((artifact) => (artifact.aside ? [] : artifact.data));
    if (this.state === "COMPLETED" && !this.#shown.trim()) this.#show(textsOf(this.#lastMessage).join(""));
    return { state: this.state, note: this.#note, data: data.length ? data : dataOf(this.#lastMessage) };
  }

  #takeStatus(status: TaskStatus | undefined): void {
    this.state = stateOf(status);
    this.#note = textsOf(status?.message?.parts).join("");
    if (!status?.message) return;
    this.#takeMessage({ ...status.message, role: status.message.role || Role.ROLE_AGENT });
    if (!isAtRest(this.state)) for (const data of dataOf(status.message.parts)) this.listener.onProgress?.(data);
  }

  #takeMessage(message: Message): void {
    const parts = message.role === Role.ROLE_AGENT ? answerParts(message) : [];
    if (textsOf(parts).join("").trim() || (parts.length && !textsOf(this.#lastMessage).length))
      this.#lastMessage = parts;
  }

  #takeArtifact(artifact: Artifact, append: boolean): void {
    // Some agents give each appended chunk an id of its own.
    const isStray = append && !artifact.name && !this.#artifacts.has(artifact.artifactId) && this.#latestId;
    const id = isStray ? this.#latestId : artifact.artifactId;
    const parts = answerParts(artifact);
    const [text, data] = [textsOf(parts).join(""), dataOf(parts)];
    const before = this.#artifacts.get(id);
    const kept = append && before ? before : { text: "", data: [] };
    const aside = before?.aside || ASIDE_NAME.test(artifact.name);
    this.#artifacts.set(id, { text: kept.text + text, data: data.length ? [...kept.data, ...data] : kept.data, aside });
    enforceLimit("MAX_AGENT_ARTIFACTS", this.#artifacts.size, "the number of its artifacts");
    this.#latestId = id;
    if (aside || (!text && kept.text === (before?.text ?? ""))) return;
    if (append && this.#artifacts.size === 1) this.#append(text);
    else {
      const texts = [...this.#artifacts.values()].flatMap((each) => (each.aside || !each.text ? [] : each.text));
      this.#show([...new Set(texts)].join("\n\n"));
    }
  }

  #show(whole: string): void {
    if (!whole.startsWith(this.#shown)) {
      this.#shown = "";
      this.listener.onReset();
    }
    this.#append(whole.slice(this.#shown.length));
  }

  #append(text: string): void {
    this.#shown += text;
    if (text) this.listener.onText(text);
  }
}
